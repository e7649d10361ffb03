#include "report/wording.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "report/text.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

std::string value_of(Field field, std::optional<int> value) {
  if (!value) {
    return "none";
  }
  switch (field) {
    case Field::half_points:
      return format_halves(*value);
    case Field::item_die:
      return fmt::format("d{}", *value);
    case Field::item_improved:
      return *value != 0 ? "yes" : "no";
    default:
      return std::to_string(*value);
  }
}

std::string from_and_to(const event::Change& change) {
  const std::string to = value_of(change.ref.field, change.to);
  return change.from ? value_of(change.ref.field, change.from) + " → " + to : to;
}

bool is_amount(const event::Change& change) {
  const Shape shape = spec_of(change.ref.field).shape;
  return shape != Shape::die && shape != Shape::flag;
}

}  // namespace

std::string id_words(std::string_view id) {
  std::string words(id);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string duration(int minutes) {
  constexpr int hour = 60;
  return format_time(minutes) + (minutes == hour ? " hour" : " hours");
}

std::string listed(const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) {
    extend(list, ", ", text);
  }
  return list.empty() ? "none" : list;
}

std::string input_words(const Parameter& input, int value) {
  return id_words(input.id.text) + " " + format_value(input, value);
}

const Entry& rule_of(const Scene& scene) {
  if (scene.feature != nullptr) {
    return *scene.feature;
  }
  return scene.activity != nullptr ? static_cast<const Entry&>(*scene.activity) : *scene.step;
}

const ItemRule* as_supply(const BoundRules& rules, const Item& item) {
  const auto known = find_key(rules.items, item.id.key);
  return known && rules.items[*known].supply ? &rules.items[*known] : nullptr;
}

Wording::Wording(const BoundRules& rules, const Party& party, std::size_t taking_part)
    : rules_(&rules), party_(&party), taking_part_(taking_part) {}

Wording::Wording(const BoundRules& rules, const Party& party)
    : Wording(rules, party,
              party.characters.size() - static_cast<std::size_t>(std::ranges::count_if(
                                            party.characters, &Character::dead))) {}

std::string Wording::name(Index who) const {
  return who == the_party ? "stock" : party_->characters[who].id.text;
}

bool Wording::is_everyone(std::span<const Index> characters) const {
  return characters.size() > 2 && characters.size() == taking_part_ &&
         std::ranges::find(characters, the_party) == characters.end();
}

std::string Wording::names(std::span<const Index> characters) const {
  if (is_everyone(characters)) {
    return "everyone";
  }
  std::string list;
  for (const Index& who : characters) {
    extend(list, &who == &characters.back() ? " and " : ", ", name(who));
  }
  return list;
}

std::string Wording::subject(std::span<const Index> characters) const {
  return is_everyone(characters) || characters.front() == the_party ? capitalized(names(characters))
                                                                    : names(characters);
}

std::string Wording::label(FieldRef ref) const {
  const auto sheet = [&]() -> auto& { return party_->characters[ref.owner]; };
  const auto ability = [&] { return rules_->abilities[ref.index].label; };
  const auto resource = [&] { return id_words(sheet().resources[ref.index].id.text); };
  const auto item = [&] { return id_words(party_->items_of(ref.owner)[ref.index].id.text); };
  // clang-format off
  switch (ref.field) {
    case Field::temp_hp:           return "temporary hp";
    case Field::shared_track:
    case Field::track:             return id_words(rules_->track(ref.field, ref.index).id.text);
    case Field::half_points:       return ability();
    case Field::damage:            return ability() + " damage";
    case Field::save:              return ability() + " save";
    case Field::skill:             return id_words(sheet().skills[ref.index].id.text);
    case Field::dice_left:         return fmt::format("hit dice (d{})", ref.index);
    case Field::dice_max:          return fmt::format("max hit dice (d{})", ref.index);
    case Field::resource_left:     return resource();
    case Field::resource_max:      return "max " + resource();
    case Field::item_count:        return item();
    case Field::condition:         return id_words(sheet().conditions[ref.index].id.text);
    default:                      break;
  }
  // clang-format on
  const FieldSpec& spec = spec_of(ref.field);
  return (spec.is_of<Item>() ? item() + " " : "") + id_words(spec.name.text());
}

std::string Wording::difference(const event::Change& change) const {
  return is_amount(change) ? amount(change) + " " + label(change.ref) : transition(change);
}

std::string Wording::transition(const event::Change& change) const {
  if (change.ref.field == Field::condition) {
    return (change.to != 0 ? "now " : "no longer ") + label(change.ref);
  }
  return label(change.ref) + " " + from_and_to(change);
}

std::string amount(const event::Change& change) {
  if (!is_amount(change)) {
    return from_and_to(change);
  }
  const int by = change.to - change.from.value_or(0);
  return (by < 0 ? "-" : "+") + value_of(change.ref.field, std::abs(by));
}

std::string transition(const Rewriting& rewriting) {
  const std::string from = rewriting.from.empty() ? "" : listed(rewriting.from) + " → ";
  std::string field = id_words(rewriting.field);
  std::ranges::replace(field, '.', ' ');
  return fmt::format("{} {}{}", field, from, listed(rewriting.to));
}

}  // namespace rest::report
