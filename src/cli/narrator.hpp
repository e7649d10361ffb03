#pragma once

#include <cstddef>
#include <string>

#include "rest/engine.hpp"
#include "rest/report.hpp"

namespace rest::cli {

/// Tells a night in pieces while it is played, so that each question has its context.
class Narrator {
 public:
  Narrator(const Rules& rules, Style style) : rules_(&rules), style_(style) {}

  /// Shows what has happened today and has not been shown.
  void catch_up(const Party& party, const Journal& journal);

 private:
  void show(std::string_view text);

  const Rules* rules_;
  Style style_;
  std::size_t told_ = 0;
  int day_ = 1;
  std::string heading_;
};

}  // namespace rest::cli
