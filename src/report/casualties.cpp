#include <map>
#include <optional>
#include <string>
#include <variant>

#include <fmt/format.h>

#include "report/parts.hpp"

namespace rest::report {
namespace {

/// Days are counted as in `Event::day`.
struct Casualty {
  int drops = 0;
  int first_drop_day = 0;
  std::optional<int> death_day;
};

std::map<Index, Casualty> casualties_of(const Result& result) {
  std::map<Index, Casualty> casualties;
  for (const Event& event : result.journal.events) {
    const auto* const change = std::get_if<event::Change>(&event.what);
    if (change != nullptr && is_death(result.after, *change)) {
      casualties[change->ref.owner].death_day = event.day;
    } else if (change != nullptr && is_drop_to_zero(*change)) {
      Casualty& casualty = casualties[change->ref.owner];
      if (++casualty.drops == 1) {
        casualty.first_drop_day = event.day;
      }
    }
  }
  return casualties;
}

}  // namespace

bool is_death(const Party& party, const event::Change& change) {
  const FieldRef ref = change.ref;
  return ref.field == Field::condition && change.to != 0 &&
         party.characters[ref.owner].conditions[ref.index].id.key == dead_condition;
}

bool is_drop_to_zero(const event::Change& change) {
  return change.ref.field == Field::hp && change.to == 0 && change.from.value_or(0) > 0;
}

void add_casualties(Document& document, const Wording& wording, const Result& result) {
  const auto on_day = [&](int day) {
    const bool dated = result.plan.request.days > 1 && day > 0;
    return dated ? fmt::format(" on day {}", calendar_day(result, day)) : "";
  };
  for (const auto& [who, casualty] : casualties_of(result)) {
    std::string text;
    if (casualty.drops > 0) {
      text = "drops to 0 hit points" + on_day(casualty.first_drop_day);
      extend(text, ", and ", casualty.drops > 1 ? counted(casualty.drops - 1, "more time") : "");
    }
    extend(text, ", and ", casualty.death_day ? "dies" + on_day(*casualty.death_day) : "");
    document.emplace_back(Line{{fmt::format("{} {}.", wording.name(who), text), Role::bad}});
  }
}

}  // namespace rest::report
