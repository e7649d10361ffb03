#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "report/parts.hpp"
#include "report/timeline.hpp"
#include "text/overloaded.hpp"

namespace rest::report {
namespace {

constexpr Index most_days = 5;

/// How much an event deserves to be shown. More is graver.
namespace weight {
constexpr int routine = 0;
constexpr int novelty = 1;
constexpr int encounter = 2;
constexpr int hardship = 3;
constexpr int drop_to_zero = 4;
constexpr int death = 5;
}  // namespace weight

/// Weighs events, which must come in order: most count only on the first day that a rule has them.
class EventWeigher {
 public:
  explicit EventWeigher(const Result& result) : rules_(result.plan.rules), party_(&result.after) {}

  int weigh(const Event& event) {
    const Scene& scene = event.scene;
    if (scene.step == nullptr) {
      return weight::routine;
    }
    const Overloaded visitor{
        [](const event::Encounter&) { return weight::encounter; },
        [&](const event::Skipped&) { return once(event, Kind::skip, weight::hardship); },
        [&](const event::Check& check) {
          const int failed = scene.activity == nullptr ? weight::hardship : weight::novelty;
          return check.success ? weight::routine : once(event, Kind::failure, failed);
        },
        [&](const event::Change& change) { return weigh_change(event, change); },
        [](const OneOf<event::Began, event::Note, event::Roll, event::Rewrite, event::Roster,
                       event::Rota> auto&) { return weight::routine; }};
    const auto* change = std::get_if<event::Change>(&event.what);
    const bool expiry =
        change != nullptr && change->ref.field == Field::condition && change->to == 0;
    // A step that did nothing on the first day is news when it first acts.
    const bool first_acts = scene.step->kind == Step::Kind::each && !expiry &&
                            once(event, Kind::any, weight::novelty) > 0 && event.day > 1;
    return std::max(std::visit(visitor, event.what),
                    first_acts ? weight::novelty : weight::routine);
  }

 private:
  enum class Kind : std::uint8_t { any, skip, failure, lasting_condition };

  /// `first_weight` on the first day that the event's rule has one of this kind, and then none.
  int once(const Event& event, Kind kind, int first_weight) {
    const Scene& scene = event.scene;
    const Entry* rule =
        scene.activity != nullptr ? static_cast<const Entry*>(scene.activity) : scene.step;
    const int first_day = first_days_.try_emplace({rule, kind}, event.day).first->second;
    return first_day == event.day ? first_weight : weight::routine;
  }

  int weigh_change(const Event& event, const event::Change& change) {
    if (is_death(*party_, change)) {
      return weight::death;
    }
    if (is_drop_to_zero(change)) {
      return weight::drop_to_zero;
    }
    if (event.scene.step->kind == Step::Kind::watch) {
      return weight::encounter;
    }
    const FieldRef ref = change.ref;
    if (ref.field != Field::condition || change.to == 0) {
      return weight::routine;
    }
    // Conditions in a group come and go each night.
    const Condition& condition = party_->characters[ref.owner].conditions[ref.index];
    const auto known = find_key(rules_->conditions, condition.id.key);
    const bool nightly = known && !rules_->conditions[*known].group.key.empty();
    return nightly ? weight::routine : once(event, Kind::lasting_condition, weight::hardship);
  }

  const BoundRules* rules_;
  const Party* party_;
  std::map<std::pair<const Entry*, Kind>, int> first_days_;
};

struct NotableDay {
  int number = 0;
  /// That of its gravest turn.
  int weight = 0;
  std::vector<std::pair<Turn, int>> turns;
};

/// Each day that is not all routine, with the turns that are not.
std::vector<NotableDay> notable_days(const Result& result) {
  EventWeigher weigher(result);
  std::vector<NotableDay> days;
  for (std::span events(result.journal.events); !events.empty();) {
    const Turn turn = take_turn(events);
    int gravest = weight::routine;
    for (const Event& event : turn) {
      gravest = std::max(gravest, weigher.weigh(event));
    }
    if (gravest != weight::routine) {
      if (days.empty() || days.back().number != turn.front().day) {
        days.push_back({.number = turn.front().day});
      }
      days.back().weight = std::max(days.back().weight, gravest);
      days.back().turns.emplace_back(turn, gravest);
    }
  }
  return days;
}

}  // namespace

void add_notable_days(Document& document, const Wording& wording, const Result& result) {
  std::vector<NotableDay> days = notable_days(result);
  const Index left_out = size_of(days) - std::min(size_of(days), most_days);
  std::ranges::sort(days, {}, [](const auto& day) { return std::pair(-day.weight, day.number); });
  days.resize(days.size() - left_out);
  std::ranges::sort(days, {}, &NotableDay::number);

  TurnRows rows(result.journal, wording);
  for (const NotableDay& day : days) {
    for (const auto& [turn, gravest] : day.turns) {
      // A failed activity is shown only on a day with nothing graver.
      if (gravest == day.weight || gravest != weight::novelty ||
          turn.front().scene.activity == nullptr) {
        rows.add(turn);
      }
    }
    rows.write(document, fmt::format("Day {}", calendar_day(result, day.number)));
  }
  if (left_out > 0) {
    document.emplace_back(Line{
        {fmt::format("Not shown: {}. --json has every event.", counted(left_out, "notable day")),
         Role::faint}});
  }
}

}  // namespace rest::report
