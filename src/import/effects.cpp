#include "import/effects.hpp"

#include <algorithm>

namespace rest::foundry {
namespace {

bool is_enchantment(const Field& effect) {
  return effect["type"].text() == "enchantment" ||
         effect["flags.dnd5e.type"].text() == "enchantment";
}

bool is_unequipped(const Field& item) {
  // Features have no such field, and are always at work.
  const Field equipped = item["system.equipped"];
  return equipped && !equipped.flag();
}

}  // namespace

std::optional<double> Change::apply(double before, double amount) const {
  switch (mode) {
    case Mode::multiply:
      return before * amount;
    case Mode::add:
      return before + amount;
    case Mode::cap:
      return std::min(before, amount);
    case Mode::raise_to:
      return std::max(before, amount);
    case Mode::replace:
      return amount;
    case Mode::custom:
      break;
  }
  return std::nullopt;
}

Effects Effects::on_actor(const Field& actor) {
  Effects effects;
  for (const Field& effect : actor["effects"].entries()) {
    effects.add(effect);
  }
  for (const Field& item : actor["items"].entries()) {
    if (is_unequipped(item) || lacks_attunement(item)) {
      continue;
    }
    for (const Field& effect : item["effects"].entries()) {
      if (effect["transfer"].flag() && !is_enchantment(effect)) {
        effects.add(effect);
      }
    }
  }
  return effects;
}

Effects Effects::on_item(const Field& item) {
  Effects effects;
  const std::string_view id = item["_id"].text();
  for (const Field& effect : item["effects"].entries()) {
    // An enchantment that comes from nowhere else is one that the item can put on others.
    const std::string_view origin = effect["origin"].text();
    if (is_enchantment(effect) && !origin.empty() && (id.empty() || !origin.ends_with(id))) {
      effects.add(effect);
    }
  }
  return effects;
}

void Effects::add(const Field& effect) {
  constexpr int last_mode = static_cast<int>(Change::Mode::replace);
  constexpr int priority_of_a_mode = 10;
  if (effect["disabled"].flag()) {
    return;
  }
  const std::string_view name = effect["name"].text();
  for (const Field& change : effect["changes"].entries()) {
    const int written = change["mode"].whole(-limits::number).value_or(0);
    const int mode = written >= 0 && written <= last_mode ? written : 0;
    changes_.emplace(
        change["key"].text(),
        Change{name, static_cast<Change::Mode>(mode),
               change["priority"].whole(-limits::number).value_or(mode * priority_of_a_mode),
               change["value"]});
  }
}

std::vector<Change> Effects::changes_to(std::string_view path) const {
  std::vector<Change> changes;
  for (auto [entry, end] = changes_.equal_range(path); entry != end; ++entry) {
    changes.push_back(entry->second);
  }
  std::ranges::stable_sort(changes, {}, &Change::priority);
  return changes;
}

bool lacks_attunement(const Field& item) {
  // Early exports have one number: 1 if it is required, 2 once it is done.
  const std::string_view attunement = item["system.attunement"].text();
  return attunement == "1" || (attunement == "required" && !item["system.attuned"].flag());
}

}  // namespace rest::foundry
