#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rest/app.hpp"
#include "rest/engine.hpp"

namespace rest::app {

/// Shows a night in pieces while it is played, so that each question has its context.
class LiveReport {
 public:
  /// Unless it is to tell `everything`, it tells only the encounters.
  LiveReport(const Console& console, const Plan& plan, bool everything)
      : console_(&console), plan_(&plan), everything_(everything) {}

  /// Shows what has happened today and has not been shown. `rolling_for` is the step whose die is
  /// about to be asked for, if any.
  void catch_up(const Party& party, const Journal& journal, std::string_view rolling_for);

 private:
  const Console* console_;
  const Plan* plan_;
  bool everything_;
  std::size_t events_shown_ = 0;
  int day_ = 1;
  std::string heading_;
};

}  // namespace rest::app
