#include "rest/party.hpp"

#include <algorithm>

#include "text/parse.hpp"

namespace rest {
namespace {

/// What follows the class's name in "A 3 / B 2", if it is one of those.
std::optional<std::string_view> after_class(std::string_view classes, const Id& wanted) {
  while (!classes.empty()) {
    const std::string_view one = classes.substr(0, classes.find_first_of("/+,"));
    const std::string_view name = one.substr(0, one.find_first_of("0123456789("));
    if (fold(name) == wanted.key) {
      return one.substr(name.size());
    }
    if (name != one && fold(one) == wanted.key) {
      return "";
    }
    classes.remove_prefix(std::min(classes.size(), one.size() + 1));
  }
  return std::nullopt;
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
  return after_class(class_name, wanted).has_value();
}

int Character::levels_in(const Id& wanted) const {
  const auto after = after_class(class_name, wanted);
  if (after && level && class_name.find_first_of("/+,") == std::string::npos) {
    return *level;
  }
  return after ? parse_whole(*after).value_or(0) : 0;
}

std::optional<Index> find_ability(std::string_view key) {
  for (Index ability = 0; ability < ability_count; ++ability) {
    if (key == ability_names[ability] || key == ability_full_names[ability]) {
      return ability;
    }
  }
  return std::nullopt;
}

bool Character::has(std::string_view condition_key) const {
  return std::ranges::any_of(conditions, [&](const Condition& condition) {
    return condition.held && condition.id.key == condition_key;
  });
}

}  // namespace rest
