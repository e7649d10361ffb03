#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rest/engine.hpp"
#include "rest/report.hpp"

namespace rest::cli {

/// Tells a night in pieces while it is played, so that each question has its context.
class Narrator {
 public:
  Narrator(const Plan& plan, Style style)
      : rules_(plan.rules), days_(plan.request.days), style_(style) {}

  /// Shows what has happened today and has not been shown. `rolling_for` is the step whose die is
  /// about to be asked for, if any.
  void catch_up(const Party& party, const Journal& journal, std::string_view rolling_for);

 private:
  void show(std::string_view text);

  const Rules* rules_;
  int days_;
  Style style_;
  std::size_t told_ = 0;
  int day_ = 1;
  std::string heading_;
};

}  // namespace rest::cli
