#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rest/engine.hpp"
#include "rest/report.hpp"

namespace rest {

/// How one number or condition fell out over all trials.
struct Tally {
  FieldRef ref;
  /// The field's path on the sheet, or the name of the condition or the stock.
  std::string name;
  int before = 0;
  /// How many trials ended on each value. A condition is 1 while held; scores are in half points.
  std::map<int, std::uint64_t> endings;
  /// For each of `Odds::days`, the trials in which the condition was held, or the stock or hit
  /// points were at 0. Empty for other numbers.
  std::vector<std::uint64_t> at_risk;
};

struct Odds {
  std::uint64_t trials = 0;
  /// The days, from 1, after which risks were counted: each, or 100 of a longer run.
  std::vector<int> days;
  /// By character in file order, and the stock last.
  std::vector<Tally> tallies;
};

struct OddsOptions {
  static constexpr std::uint64_t usual_trials = 10'000;

  /// At least 1.
  std::uint64_t trials = usual_trials;
  /// 0 for one on each core. The answer is the same for any number.
  unsigned threads = 0;
  /// Is told how many trials are done, by one thread at a time.
  std::function<void(std::uint64_t)> progress = [](std::uint64_t) {};
};

/// Runs the plan many times. Throws what `run` does, and `Fault::usage` if all dice are listed.
[[nodiscard]] Odds forecast(const Plan& plan, const OddsOptions& options = {});

/// A figure, and how far the truth may be from it with 95% confidence.
struct Estimate {
  double value = 0;
  double margin = 0;
};

[[nodiscard]] Estimate chance(std::uint64_t count, std::uint64_t trials);
[[nodiscard]] Estimate mean(const Tally& tally, std::uint64_t trials);
/// One of a tally's values as the sheet would give it.
[[nodiscard]] double on_sheet(const Tally& tally, int value);

[[nodiscard]] std::string text_odds(const Plan& plan, const Odds& odds, Style style = {});
[[nodiscard]] std::string json_odds(const Plan& plan, const Odds& odds);

}  // namespace rest
