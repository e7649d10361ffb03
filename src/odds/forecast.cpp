#include <algorithm>
#include <bit>
#include <cmath>
#include <exception>
#include <mutex>
#include <numeric>

#include "engine/interpreter.hpp"
#include "odds/tallies.hpp"
#include "platform/threads.hpp"
#include "rest/error.hpp"
#include "rest/odds.hpp"

namespace rest {
namespace {

/// Standard deviations either side of a mean that hold 95% of a normal distribution.
constexpr double z = 1.959964;

/// In how many of the first `trials` lanes a mask holds.
std::uint64_t count_lanes(const Mask& mask, std::size_t trials) {
  if (mask.none() || mask.all()) {
    return mask.all() ? trials : 0;
  }
  const SharedLanes bits = mask.as_value().lanes();
  return static_cast<std::uint64_t>(std::reduce(bits.data(), bits.data() + trials));
}

void count_endings(const Value& value, std::size_t trials, Tally& tally) {
  if (value.is_uniform()) {
    tally.endings[value.single()] += trials;
    return;
  }
  // Most numbers fall in a narrow range, where counting in an array spares a search for each lane.
  const auto width = static_cast<std::size_t>(std::int64_t{value.high()} - value.low()) + 1;
  std::vector<std::uint32_t> counts(std::min(width, trials));
  for (std::size_t lane = 0; lane < trials; ++lane) {
    if (const auto offset = static_cast<std::size_t>(value[lane] - value.low());
        offset < counts.size()) {
      ++counts[offset];
    } else {
      ++tally.endings[value[lane]];
    }
  }
  for (std::size_t offset = 0; offset < counts.size(); ++offset) {
    if (counts[offset] > 0) {
      tally.endings[value.low() + static_cast<int>(offset)] += counts[offset];
    }
  }
}

/// Plays the whole request once, and adds the first `trials` lanes to the odds. Adds nothing if it
/// throws.
void play_trials(const Plan& plan, const RunContext& context, std::size_t trials, Odds& odds) {
  Interpreter interpreter(plan, context);
  std::vector<std::uint64_t> at_risk;
  int played = 0;
  for (const int day : odds.days) {
    for (; played < day; ++played) {
      interpreter.play_night();
    }
    for (const Tally& tally : odds.tallies) {
      if (!tally.at_risk.empty()) {
        const std::uint64_t above_zero =
            count_lanes(Mask(interpreter.state().get(tally.ref)), trials);
        at_risk.push_back(tally.ref.field == Field::condition ? above_zero : trials - above_zero);
      }
    }
  }
  auto next = at_risk.begin();
  for (std::size_t day = 0; day < odds.days.size(); ++day) {
    for (Tally& tally : odds.tallies) {
      if (!tally.at_risk.empty()) {
        tally.at_risk[day] += *next++;
      }
    }
  }
  for (Tally& tally : odds.tallies) {
    count_endings(interpreter.state().get(tally.ref), trials, tally);
  }
  odds.trials += trials;
}

/// Up to `lane_count()` trials.
void play_block(const Plan& plan, std::uint64_t first, std::size_t trials, Odds& odds) {
  const auto one_at_a_time = [&] {
    for (std::uint64_t trial = first; trial < first + trials; ++trial) {
      SeededDice dice(plan.request.seed, trial);
      play_trials(plan, {.dice = &dice}, 1, odds);
    }
  };
  if (!fights_fit_lanes(plan)) {
    one_at_a_time();
    return;
  }
  try {
    play_trials(plan, {.first_trial = first}, trials, odds);
  } catch (const Error&) {
    // The earliest trial that fails gives its own error. It may be that none does, since the lanes
    // past the last trial are played too.
    one_at_a_time();
  }
}

/// The counts are whole numbers, so the order of adding makes no difference.
void add_counts(Odds& total, const Odds& field) {
  total.trials += field.trials;
  for (std::size_t index = 0; index < total.tallies.size(); ++index) {
    Tally& sum = total.tallies[index];
    for (const auto& [value, count] : field.tallies[index].endings) {
      sum.endings[value] += count;
    }
    std::ranges::transform(sum.at_risk, field.tallies[index].at_risk, sum.at_risk.begin(),
                           std::plus());
  }
}

/// As many as help, while every thread has work and a large party's values fit in memory.
std::size_t lanes_for(const Plan& plan, const OddsOptions& options) {
  constexpr std::size_t character_lanes = std::size_t{1} << 19U;
  const std::size_t threads = platform::thread_count(options.threads);
  const std::size_t affordable = character_lanes / threads / (plan.members.size() + 1);
  const std::size_t useful =
      std::bit_ceil(std::min<std::uint64_t>(options.trials / threads, most_lanes));
  return std::max(fewest_lanes, std::min(std::bit_floor(affordable), useful));
}

Odds play_in_parallel(const Plan& plan, const Odds& blank, const OddsOptions& options) {
  const std::size_t lanes = lanes_for(plan, options);
  Odds total = blank;
  std::mutex mutex;
  std::uint64_t next = 0;
  // The earliest block's failure is the one reported, however the threads ran.
  std::map<std::uint64_t, std::exception_ptr> failures;
  platform::on_threads(options.threads, [&] {
    const LanePool pool(lanes);
    Odds own = blank;
    std::unique_lock lock(mutex);
    while (next < options.trials && failures.empty()) {
      options.progress(next);
      const std::uint64_t first = next;
      const std::size_t trials = std::min<std::uint64_t>(options.trials - first, lane_count());
      next += trials;
      lock.unlock();
      try {
        play_block(plan, first, trials, own);
        lock.lock();
      } catch (const std::exception&) {
        lock.lock();
        failures[first] = std::current_exception();
      }
    }
    add_counts(total, own);
  });
  if (!failures.empty()) {
    std::rethrow_exception(failures.begin()->second);
  }
  return total;
}

}  // namespace

Odds forecast(const Plan& plan, const OddsOptions& options) {
  if (plan.request.rolls) {
    throw Error(Fault::usage,
                "--rolls fixes every die, which leaves no odds; to fix some, give NAME:rolls=6,3");
  }
  Plan roomy = plan;
  reserve_conditions(roomy);
  Odds odds = blank_odds(roomy);
  if (!plan.request.extreme) {
    return play_in_parallel(roomy, odds, options);
  }
  ExtremeDice dice(*plan.request.extreme);
  play_trials(roomy, {.dice = &dice}, options.trials, odds);
  return odds;
}

Estimate chance(std::uint64_t count, std::uint64_t trials) {
  // The far end of Wilson's interval, which stays honest about what was never seen.
  const auto n = static_cast<double>(trials);
  const double share = static_cast<double>(count) / n;
  const double centre = ((share * n) + (z * z / 2)) / (n + (z * z));
  const double half = z * std::sqrt((n * share * (1 - share)) + (z * z / 4)) / (n + (z * z));
  return {share, std::abs(centre - share) + half};
}

double on_sheet(const Tally& tally, int value) {
  return static_cast<double>(value) / (tally.ref.field == Field::half_points ? 2 : 1);
}

Estimate mean(const Tally& tally, std::uint64_t trials) {
  const auto n = static_cast<double>(trials);
  const auto sum_of = [&](const auto& term) {
    double sum = 0;
    for (const auto& [value, count] : tally.endings) {
      sum += term(on_sheet(tally, value)) * static_cast<double>(count);
    }
    return sum;
  };
  const double average = sum_of([](double value) { return value; }) / n;
  const double squares = sum_of([&](double value) { return std::pow(value - average, 2); });
  return {average, z * std::sqrt(squares / std::max(1.0, n - 1) / n)};
}

}  // namespace rest
