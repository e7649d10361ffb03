#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "report/casualties.hpp"
#include "report/story.hpp"
#include "report/trek.hpp"
#include "text/overloaded.hpp"

namespace rest::report {
namespace {

constexpr std::size_t most_days = 5;

/// Why something is worth telling, from least to most.
enum class Weight : std::uint8_t { routine, novelty, encounter, hardship, drop_to_zero, death };

/// Weighs events in order. Most are worth telling only on the first day that their like is seen.
class Judge {
 public:
  explicit Judge(const Result& result) : rules_(result.plan.rules), party_(&result.after) {}

  Weight weigh(const Event& event) {
    const Scene& scene = event.scene;
    if (scene.step == nullptr) {
      return Weight::routine;
    }
    const Entry* rule = scene.step;
    if (scene.activity != nullptr) {
      rule = scene.activity;
    }
    const auto once = [&](Sign sign, Weight weight) {
      const auto first = first_days_.try_emplace({rule, sign}, event.day).first;
      return first->second == event.day ? weight : Weight::routine;
    };
    const Weight own = std::visit(
        Overloaded{[](const event::Encounter&) { return Weight::encounter; },
                   [&](const event::Skipped&) { return once(Sign::skip, Weight::hardship); },
                   [&](const event::Check& check) {
                     const Weight weight =
                         scene.activity == nullptr ? Weight::hardship : Weight::novelty;
                     return check.success() ? Weight::routine : once(Sign::failure, weight);
                   },
                   [&](const event::Change& change) {
                     if (is_death(*party_, change)) {
                       return Weight::death;
                     }
                     if (is_drop_to_zero(change)) {
                       return Weight::drop_to_zero;
                     }
                     if (scene.step->kind == Step::Kind::watch) {
                       return Weight::encounter;
                     }
                     return is_setback(change) ? once(Sign::setback, Weight::hardship)
                                               : Weight::routine;
                   },
                   [](const auto&) { return Weight::routine; }},
        event.what);
    // A step that had nothing to do at first, and now has.
    const bool wakes = scene.step->kind == Step::Kind::each && !is_expiry(event) &&
                       once(Sign::activity, Weight::novelty) != Weight::routine && event.day > 1;
    return std::max(own, wakes ? Weight::novelty : Weight::routine);
  }

 private:
  enum class Sign : std::uint8_t { activity, skip, failure, setback };

  static bool is_expiry(const Event& event) {
    const auto* change = std::get_if<event::Change>(&event.what);
    return change != nullptr && change->place.part == Part::condition && change->to == 0;
  }

  /// Someone gains a condition that is in no group, as those that come and go each night are.
  [[nodiscard]] bool is_setback(const event::Change& change) const {
    const Place place = change.place;
    if (place.part == Part::condition && change.to != 0) {
      const Condition& condition = party_->characters[place.owner].conditions[place.index];
      const auto known = find_key(rules_->conditions, condition.id.key);
      return !known || rules_->conditions[*known].group.key.empty();
    }
    return false;
  }

  const Rules* rules_;
  const Party* party_;
  std::map<std::pair<const Entry*, Sign>, int> first_days_;
};

struct Day {
  int number = 0;
  Weight weight = Weight::routine;
  std::vector<std::pair<Turn, Weight>> turns;
};

/// Keeps the weightiest days, and of equals the earliest.
class Shortlist {
 public:
  void add(Turn turn, Weight weight) {
    if (days_.empty() || days_.back().number != turn.front().day) {
      trim();
      days_.push_back({.number = turn.front().day});
    }
    days_.back().weight = std::max(days_.back().weight, weight);
    days_.back().turns.emplace_back(turn, weight);
  }

  void trim() {
    if (days_.size() > most_days) {
      const auto lightest = std::ranges::min_element(
          days_.rbegin(), days_.rend(),
          [](const Day& left, const Day& right) { return left.weight < right.weight; });
      days_.erase(std::next(lightest).base());
      ++left_out_;
    }
  }

  [[nodiscard]] const std::vector<Day>& days() const { return days_; }
  [[nodiscard]] int left_out() const { return left_out_; }

 private:
  std::vector<Day> days_;
  int left_out_ = 0;
};

}  // namespace

void write_notable_days(Page& page, const Wording& wording, const Result& result) {
  Judge judge(result);
  Shortlist shortlist;
  for (std::span events(result.journal.events); !events.empty();) {
    const Turn turn = take_turn(events);
    Weight weight = Weight::routine;
    for (const Event& event : turn) {
      weight = std::max(weight, judge.weigh(event));
    }
    if (weight != Weight::routine) {
      shortlist.add(turn, weight);
    }
  }
  shortlist.trim();

  Chapter chapter(result.journal, wording, page);
  for (const Day& day : shortlist.days()) {
    for (const auto& [turn, weight] : day.turns) {
      // A player's bad roll is news only on a quiet day.
      if (weight == day.weight || weight != Weight::novelty ||
          turn.front().scene.activity == nullptr) {
        chapter.add(turn);
      }
    }
    chapter.write(fmt::format("Day {}", calendar_day(result, day.number)));
  }
  if (shortlist.left_out() > 0) {
    page.wrap(page.paint(Ink::faint, fmt::format("Not shown: {}. --json has every event.",
                                                 counted(shortlist.left_out(), "notable day"))));
  }
}

}  // namespace rest::report
