#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "report/bar.hpp"
#include "report/grid.hpp"
#include "report/page.hpp"
#include "report/unread.hpp"
#include "rest/odds.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using report::Align;
using report::Column;

bool is_condition(const Tally& tally) { return tally.place.part == Part::condition; }

bool changes(const Tally& tally) {
  return tally.endings.size() > 1 || !tally.endings.contains(tally.before);
}

/// The value by which one in `parts` of the trials have ended, counting from `first`.
template <class Iterator>
int tail(Iterator first, std::uint64_t trials, std::uint64_t parts) {
  for (std::uint64_t seen = first->second; seen * parts < trials; seen += first->second) {
    ++first;
  }
  return first->first;
}

class OddsPage {
 public:
  OddsPage(const Plan& plan, const Odds& odds, Style style)
      : plan_(&plan), odds_(&odds), page_(style) {}

  std::string write() {
    const Request& request = plan_->request;
    page_.heading(
        fmt::format("Odds: {}{}, {} {}, seed {}",
                    request.procedure != nullptr ? printable(request.procedure->id.text) : "edit",
                    request.days > 1 ? fmt::format(" for {} days", request.days) : "",
                    odds_->trials, odds_->trials == 1 ? "trial" : "trials", request.seed));
    assumptions();
    numbers();
    conditions();
    risks();
    for (const Tally& tally : odds_->tallies) {
      if (tally.endings.size() > 1 && !is_condition(tally) &&
          (!tally.at_risk.empty() || tally.place.part == Part::track)) {
        histogram(tally);
      }
    }
    page_.gap();
    page_.wrap("Each ± is a 95% margin; four times the --trials halves it.");
    report::write_doubtful_keys(page_, plan_->party);
    return page_.take();
  }

 private:
  [[nodiscard]] std::string label(const Tally& tally) const {
    constexpr std::size_t widest = 24;
    const Index who = tally.place.owner;
    return fmt::format(
        "{} {}",
        who == nobody ? "Stock"
                      : report::clipped(printable(plan_->party.characters[who].id.text), widest),
        report::clipped(printable(tally.name), widest));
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

  static void add_row(std::vector<Column>& columns, std::vector<std::string> cells) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      columns[index].cells.push_back(std::move(cells[index]));
    }
  }

  void table(const std::vector<Column>& columns) {
    if (!columns.front().cells.empty()) {
      page_.gap();
      write_grid(page_, columns);
    }
  }

  /// The edits that every trial starts from, and the activities that none of them does.
  void assumptions() {
    std::string text =
        text_events(*plan_->rules, plan_->party, plan_->prologue, 0, {.width = page_.width()});
    text.resize(text.find_last_not_of('\n') + 1);
    if (!text.empty()) {
      page_.gap();
      page_.line(text);
    }
  }

  void numbers() {
    constexpr std::uint64_t twentieth = 20;
    std::vector<Column> columns{{"At the end"},
                                {"Now", {}, Align::right},
                                {"Mean", {}, Align::right},
                                {"9 times in 10", {}, Align::right},
                                {"Chance of 0", {}, Align::right}};
    for (const Tally& tally : odds_->tallies) {
      if (is_condition(tally) || (!changes(tally) && tally.place.part != Part::hp)) {
        continue;
      }
      const Estimate average = mean(tally, odds_->trials);
      const auto zero = tally.endings.find(0);
      add_row(columns, {label(tally), fmt::to_string(on_sheet(tally, tally.before)),
                        fmt::format("{:.2f} ±{:.2f}", average.value, average.margin),
                        span(tally, tail(tally.endings.begin(), odds_->trials, twentieth),
                             tail(tally.endings.rbegin(), odds_->trials, twentieth)),
                        zero == tally.endings.end() ? "-" : percent(zero->second)});
    }
    table(columns);
  }

  static std::string span(const Tally& tally, int low, int high) {
    return low == high ? fmt::to_string(on_sheet(tally, low))
                       : fmt::format("{} to {}", on_sheet(tally, low), on_sheet(tally, high));
  }

  void conditions() {
    std::vector<Column> columns{{"Condition at the end"}, {"Chance", {}, Align::right}};
    for (const Tally& tally : odds_->tallies) {
      if (is_condition(tally) && (changes(tally) || tally.before != 0)) {
        add_row(columns, {label(tally), percent(tally.at_risk.back())});
      }
    }
    table(columns);
  }

  void risks() {
    constexpr std::size_t most_columns = 4;
    const std::size_t days = odds_->days.size();
    if (days < 2) {
      return;
    }
    std::vector<Column> columns{{"Risk by day"}};
    std::vector<std::size_t> steps;
    for (std::size_t shown = std::min(days, most_columns); steps.size() < shown;) {
      steps.push_back((days * (steps.size() + 1) / shown) - 1);
      columns.push_back({fmt::format("Day {}", odds_->days[steps.back()]), {}, Align::right});
    }
    for (const Tally& tally : odds_->tallies) {
      const bool from_the_start = (tally.before > 0) == is_condition(tally);
      const std::uint64_t unchanged = from_the_start ? odds_->trials : 0;
      if (std::ranges::all_of(tally.at_risk, [&](auto count) { return count == unchanged; })) {
        continue;
      }
      std::vector<std::string> row{label(tally) + (is_condition(tally) ? "" : " at 0")};
      for (const std::size_t step : steps) {
        row.push_back(percent(tally.at_risk[step]));
      }
      add_row(columns, std::move(row));
    }
    table(columns);
  }

  void histogram(const Tally& tally) {
    constexpr int most_rows = 10;
    constexpr int bar_cells = 30;
    const int lowest = tally.endings.begin()->first;
    const int highest = tally.endings.rbegin()->first;
    const int width = ((highest - lowest) / most_rows) + 1;
    std::map<int, std::uint64_t> bins;
    std::uint64_t tallest = 0;
    for (const auto& [value, count] : tally.endings) {
      tallest = std::max(tallest, bins[value - ((value - lowest) % width)] += count);
    }
    std::vector<Column> columns{{"", {}, Align::right}, {"", {}, Align::right}, {""}};
    for (const auto& [low, count] : bins) {
      add_row(columns, {span(tally, low, std::min(highest, low + width - 1)), percent(count),
                        report::bar(static_cast<std::int64_t>(count),
                                    static_cast<std::int64_t>(tallest), bar_cells)});
    }
    page_.gap();
    page_.heading(label(tally));
    write_grid(page_, columns, 2);
  }

  const Plan* plan_;
  const Odds* odds_;
  report::Page page_;
};

}  // namespace

std::string text_odds(const Plan& plan, const Odds& odds, Style style) {
  return OddsPage(plan, odds, style).write();
}

}  // namespace rest
