#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "app/dialogue.hpp"
#include "rest/engine.hpp"

namespace rest::app {

/// Shows a night in pieces while it is played, so that each question has its context.
class LiveReport {
 public:
  /// Unless it is to tell `everything`, it tells only the encounters.
  LiveReport(const Dialogue& dialogue, bool everything)
      : dialogue_(&dialogue), everything_(everything) {}

  /// Shows what has happened today and has not been shown. `rolling_for` is the step whose die is
  /// about to be asked for, if any.
  void catch_up(const Plan& plan, const Party& party, const Journal& journal,
                std::string_view rolling_for);
  /// Takes all of a journal as shown.
  void pass_over(const Journal& journal) { events_shown_ = journal.events.size(); }

  [[nodiscard]] bool has_begun() const { return !heading_.empty(); }

 private:
  const Dialogue* dialogue_;
  bool everything_;
  std::size_t events_shown_ = 0;
  int day_ = 1;
  std::string heading_;
};

}  // namespace rest::app
