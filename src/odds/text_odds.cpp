#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "report/parts.hpp"
#include "report/timeline.hpp"
#include "rest/odds.hpp"

namespace rest {
namespace report {
namespace {

bool is_condition(const Tally& tally) { return tally.ref.field == Field::condition; }

bool changes(const Tally& tally) {
  return tally.endings.size() > 1 || !tally.endings.contains(tally.before);
}

/// The value by which one in `fields` of the trials have ended, counting from `first`.
template <class Iterator>
int tail(Iterator first, std::uint64_t trials, std::uint64_t fields) {
  for (std::uint64_t seen = first->second; seen * fields < trials; seen += first->second) {
    ++first;
  }
  return first->first;
}

class OddsWriter {
 public:
  OddsWriter(const Plan& plan, const Odds& odds) : plan_(&plan), odds_(&odds) {}

  Document write() {
    const Request& request = plan_->request;
    document_ = {
        Heading{
            fmt::format("Odds: {}{}, {}, seed {}", request.name(),
                        request.days > 1 ? fmt::format(" for {} days", request.days) : "",
                        counted(static_cast<std::int64_t>(odds_->trials), "trial"), request.seed),
            2},
        Gap{}};
    // The edits that every trial starts from, and the activities that none of them does.
    add_timeline(document_, {*plan_->rules, plan_->party}, plan_->prologue, plan_->prologue.events,
                 Detail::usual);
    numbers();
    conditions();
    risks();
    for (const Tally& tally : odds_->tallies) {
      if (tally.endings.size() > 1 && !is_condition(tally) &&
          (!tally.at_risk.empty() || is_track(tally.ref.field))) {
        histogram(tally);
      }
    }
    document_.insert(document_.end(),
                     {Gap{}, Line{"Each ± is a 95% margin; four times the --trials halves it."}});
    add_doubtful_keys(document_, plan_->party);
    return std::move(document_);
  }

 private:
  [[nodiscard]] Text label(const Tally& tally) const {
    const Index who = tally.ref.owner;
    const char* const of_party = tally.ref.field == Field::shared_track ? "Party" : "Stock";
    return Text(who == the_party ? of_party : plan_->party.characters[who].id.text,
                Role::row_name) +
           " " + Text(tally.name, Role::row_name);
  }

  [[nodiscard]] std::string percent(std::uint64_t count) const {
    constexpr double hundred = 100;
    constexpr double least = 0.1;
    const Estimate estimate = chance(count, odds_->trials);
    const double share = estimate.value * hundred;
    // What is rare must not read as impossible, nor what is likely as certain.
    std::string figure = fmt::format("{:.1f}", share);
    if (count > 0 && share < least) {
      figure = "<0.1";
    } else if (count < odds_->trials && share > hundred - least) {
      figure = ">99.9";
    }
    return fmt::format("{}% ±{:.1f}", figure, std::max(least, estimate.margin * hundred));
  }

  void add_unless_empty(const Table& table) {
    if (!table.columns.front().cells.empty()) {
      document_.insert(document_.end(), {Gap{}, table});
    }
  }

  void numbers() {
    constexpr std::uint64_t twentieth = 20;
    Table table{{{"At the end"},
                 {"Now", Align::right},
                 {"Mean", Align::right},
                 {"9 times in 10", Align::right},
                 {"Chance of 0", Align::right}}};
    for (const Tally& tally : odds_->tallies) {
      if (is_condition(tally) || (!changes(tally) && tally.ref.field != Field::hp)) {
        continue;
      }
      const Estimate average = mean(tally, odds_->trials);
      const auto zero = tally.endings.find(0);
      table.add_row({label(tally), fmt::to_string(on_sheet(tally, tally.before)),
                     fmt::format("{:.2f} ±{:.2f}", average.value, average.margin),
                     span(tally, tail(tally.endings.begin(), odds_->trials, twentieth),
                          tail(tally.endings.rbegin(), odds_->trials, twentieth)),
                     zero == tally.endings.end() ? "-" : percent(zero->second)});
    }
    add_unless_empty(table);
  }

  static std::string span(const Tally& tally, int low, int high) {
    return low == high ? fmt::to_string(on_sheet(tally, low))
                       : fmt::format("{} to {}", on_sheet(tally, low), on_sheet(tally, high));
  }

  void conditions() {
    Table table{{{"Condition at the end"}, {"Chance", Align::right}}};
    for (const Tally& tally : odds_->tallies) {
      if (is_condition(tally) && (changes(tally) || tally.before != 0)) {
        table.add_row({label(tally), percent(tally.at_risk.back())});
      }
    }
    add_unless_empty(table);
  }

  void risks() {
    constexpr std::size_t most_columns = 4;
    const std::size_t days = odds_->days.size();
    if (days < 2) {
      return;
    }
    Table table{{{"Risk by day"}}};
    std::vector<std::size_t> steps;
    for (std::size_t shown = std::min(days, most_columns); steps.size() < shown;) {
      steps.push_back((days * (steps.size() + 1) / shown) - 1);
      table.columns.push_back({fmt::format("Day {}", odds_->days[steps.back()]), Align::right});
    }
    for (const Tally& tally : odds_->tallies) {
      const bool from_the_start = (tally.before > 0) == is_condition(tally);
      const std::uint64_t unchanged = from_the_start ? odds_->trials : 0;
      if (std::ranges::all_of(tally.at_risk, [&](auto count) { return count == unchanged; })) {
        continue;
      }
      std::vector<Cell> row{label(tally) + (is_condition(tally) ? "" : " at 0")};
      for (const std::size_t step : steps) {
        row.emplace_back(percent(tally.at_risk[step]));
      }
      table.add_row(row);
    }
    add_unless_empty(table);
  }

  void histogram(const Tally& tally) {
    constexpr int most_rows = 10;
    const int lowest = tally.endings.begin()->first;
    const int highest = tally.endings.rbegin()->first;
    const int width = ((highest - lowest) / most_rows) + 1;
    std::map<int, std::uint64_t> bins;
    std::uint64_t tallest = 0;
    for (const auto& [value, count] : tally.endings) {
      tallest = std::max(tallest, bins[value - ((value - lowest) % width)] += count);
    }
    Table table{.columns = {{"", Align::right}, {"", Align::right}, {""}}, .nested = true};
    for (const auto& [low, count] : bins) {
      table.add_row({span(tally, low, std::min(highest, low + width - 1)), percent(count),
                     HistogramBar{count, tallest}});
    }
    document_.insert(document_.end(), {Gap{}, Heading{label(tally).plain()}, table});
  }

  const Plan* plan_;
  const Odds* odds_;
  Document document_;
};

}  // namespace
}  // namespace report

std::string text_odds(const Plan& plan, const Odds& odds, Style style) {
  return render(report::OddsWriter(plan, odds).write(), style);
}

}  // namespace rest
