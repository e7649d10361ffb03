#include <algorithm>
#include <cmath>
#include <exception>
#include <mutex>

#include "odds/gauges.hpp"
#include "platform/threads.hpp"
#include "rest/error.hpp"
#include "rest/odds.hpp"

namespace rest {
namespace {

using odds::Gauge;

/// Standard deviations either side of a mean that hold 95% of a normal distribution.
constexpr double z = 1.959964;

Odds blank_odds(const std::vector<Gauge>& gauges, int days) {
  constexpr int most_days = 100;
  Odds odds;
  const int count = std::min(days, most_days);
  for (int step = 1; step <= count; ++step) {
    odds.days.push_back(days * step / count);
  }
  for (const Gauge& gauge : gauges) {
    odds.tallies.push_back({.place = gauge.place, .name = gauge.name, .before = gauge.before});
    odds.tallies.back().at_risk.resize(gauge.is_risk() ? odds.days.size() : 0);
  }
  return odds;
}

/// Runs trials on one thread, and keeps their counts.
class Counter {
 public:
  Counter(const Plan& plan, const std::vector<Gauge>& gauges)
      : plan_(&plan),
        gauges_(&gauges),
        fresh_(start(plan)),
        odds_(blank_odds(gauges, plan.request.days)) {
    for (std::size_t index = 0; index < gauges.size(); ++index) {
      if (gauges[index].is_risk()) {
        risks_.push_back(index);
      }
    }
  }

  void run_trial(std::uint64_t trial) {
    const Request& request = plan_->request;
    SeededDice seeded(request.seed, trial);
    ExtremeDice extreme(request.extreme.value_or(Extreme::lowest));
    Dice& others = request.extreme ? static_cast<Dice&>(extreme) : seeded;
    PlayersDice players(request.players_rolls, others);
    const Table table{request.players_rolls.empty() ? &others : &players};
    state_ = fresh_;
    fought_.reset();
    for (std::size_t step = 0; step < odds_.days.size(); ++step) {
      run(*plan_, state_, table, odds_.days[step] - (step == 0 ? 0 : odds_.days[step - 1]));
      count_risks(step);
    }
    for (std::size_t index = 0; index < gauges_->size(); ++index) {
      ++odds_.tallies[index].endings[(*gauges_)[index].read(state_, fought_)];
    }
    ++odds_.trials;
  }

  /// The counts are whole numbers, so the order of adding makes no difference.
  void add_to(Odds& total) const {
    total.trials += odds_.trials;
    for (std::size_t index = 0; index < total.tallies.size(); ++index) {
      Tally& sum = total.tallies[index];
      for (const auto& [value, count] : odds_.tallies[index].endings) {
        sum.endings[value] += count;
      }
      std::ranges::transform(sum.at_risk, odds_.tallies[index].at_risk, sum.at_risk.begin(),
                             std::plus());
    }
  }

 private:
  void count_risks(std::size_t step) {
    if (state_.after_fight) {
      fought_ = party_in(*plan_, state_);
    }
    for (const std::size_t index : risks_) {
      const Gauge& gauge = (*gauges_)[index];
      const bool above_zero = gauge.read(state_, fought_) > 0;
      odds_.tallies[index].at_risk[step] += above_zero == gauge.is_condition() ? 1U : 0U;
    }
  }

  const Plan* plan_;
  const std::vector<Gauge>* gauges_;
  std::vector<std::size_t> risks_;
  State fresh_;
  State state_;
  std::optional<Party> fought_;
  Odds odds_;
};

/// Trials to hand out at once: about a millisecond's work.
std::uint64_t share_size(const Plan& plan) {
  constexpr std::uint64_t character_nights = 20'000;
  const auto days = static_cast<std::uint64_t>(plan.request.days);
  return 1 + (character_nights / (days * (plan.members.size() + 1)));
}

}  // namespace

Odds forecast(const Plan& plan, const OddsOptions& options) {
  if (plan.request.rolls) {
    throw Error(Fault::usage,
                "--rolls fixes every die, which leaves no odds; to fix some, give NAME:rolls=6,3");
  }
  const std::vector<Gauge> gauges = odds::gauges_for(plan);
  Odds total = blank_odds(gauges, plan.request.days);
  std::mutex mutex;
  std::uint64_t next = 0;
  // The earliest trial's failure is the one reported, however the threads ran.
  std::map<std::uint64_t, std::exception_ptr> failures;
  platform::on_threads(options.threads, [&] {
    Counter counter(plan, gauges);
    std::unique_lock lock(mutex);
    while (next < options.trials && failures.empty()) {
      options.progress(next);
      std::uint64_t trial = next;
      const std::uint64_t end = next = std::min(options.trials, next + share_size(plan));
      lock.unlock();
      try {
        for (; trial < end; ++trial) {
          counter.run_trial(trial);
        }
        lock.lock();
      } catch (const std::exception&) {
        lock.lock();
        failures[trial] = std::current_exception();
      }
    }
    counter.add_to(total);
  });
  if (!failures.empty()) {
    std::rethrow_exception(failures.begin()->second);
  }
  return total;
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
  return static_cast<double>(value) / (tally.place.part == Part::half_points ? 2 : 1);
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
