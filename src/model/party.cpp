#include "rest/party.hpp"

#include <algorithm>

#include "text/parse.hpp"

namespace rest {
namespace {

/// Calls `visit` with the name and the levels of each class in "A 3 / B 2", or in "A" at `level`.
template <class Visit>
void for_each_class(std::string_view classes, std::optional<int> level, Visit visit) {
  constexpr std::string_view separators = "/+,";
  const bool only_one = classes.find_first_of(separators) == std::string_view::npos;
  while (!classes.empty()) {
    const std::string_view one = classes.substr(0, classes.find_first_of(separators));
    const std::string_view name = one.substr(0, one.find_first_of("0123456789("));
    const std::string_view after = one.substr(name.size());
    // A subclass may stand between the two: "A (C) 3".
    const auto written = parse_whole(after.substr(after.rfind(')') + 1));
    visit(trim(name), one, only_one && level ? *level : written.value_or(0));
    classes.remove_prefix(std::min(classes.size(), one.size() + 1));
  }
}

/// Nothing if the character is not of that class.
std::optional<int> find_levels(const Character& character, const Id& wanted) {
  std::optional<int> found;
  if (const auto listed = find_key(character.classes, wanted.key)) {
    found = character.classes[*listed].levels;
  } else if (character.classes.empty()) {
    for_each_class(character.class_name, character.level,
                   [&](std::string_view name, std::string_view whole, int levels) {
                     if (fold(name) == wanted.key || (name != whole && fold(whole) == wanted.key)) {
                       found = levels;
                     }
                   });
  }
  return found;
}

}  // namespace

std::span<const Period> periods_within(Period period) {
  static constexpr std::array rests{Period::extended_rest, Period::long_rest, Period::short_rest};
  static constexpr std::array dawn{Period::dawn};
  if (period == Period::dawn) {
    return dawn;
  }
  return {std::ranges::find(rests, period), rests.end()};
}

std::optional<Refill> Resource::refill_at(Period period) const {
  for (const Period each : periods_within(period)) {
    if (const std::optional<Refill>& refill = recharge[each]) {
      return regain && refill->kind == Refill::Kind::all ? Refill{Refill::Kind::amount, *regain}
                                                         : refill;
    }
  }
  return std::nullopt;
}

bool Character::is_of_class(const Id& wanted) const {
  return find_levels(*this, wanted).has_value();
}

int Character::levels_in(const Id& wanted) const { return find_levels(*this, wanted).value_or(0); }

std::vector<ClassLevels> Character::class_levels() const {
  std::vector<ClassLevels> all = classes;
  if (all.empty()) {
    for_each_class(class_name, level, [&](std::string_view name, std::string_view, int levels) {
      if (!name.empty() && !find_key(all, fold(name))) {
        all.push_back({Id(name), levels});
      }
    });
  }
  return all;
}

bool Character::keeps_as_own(std::string_view key) const {
  return std::ranges::find(own_keys, key, &Id::key) != own_keys.end();
}

bool Character::has(std::string_view condition_key) const {
  return std::ranges::any_of(conditions, [&](const Condition& condition) {
    return condition.held && condition.id.key == condition_key;
  });
}

}  // namespace rest
