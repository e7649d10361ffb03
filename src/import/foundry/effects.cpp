#include "import/foundry/effects.hpp"

#include <algorithm>
#include <array>

namespace rest::importer::foundry {
namespace {

/// A mode as it is written up to Foundry 13 and from 14, and its usual priority.
struct ModeName {
  Change::Mode mode;
  std::string_view number;
  std::string_view word;
  int priority;
};

constexpr std::array mode_names{
    ModeName{Change::Mode::custom, "0", "custom", 0},
    ModeName{Change::Mode::multiply, "1", "multiply", 10},
    ModeName{Change::Mode::add, "2", "add", 20},
    ModeName{Change::Mode::subtract, "subtract", "subtract", 20},
    ModeName{Change::Mode::cap, "3", "downgrade", 30},
    ModeName{Change::Mode::raise_to, "4", "upgrade", 40},
    ModeName{Change::Mode::replace, "5", "override", 50},
};

/// Nothing if the change is in no layout that is known.
std::optional<Change> read_change(const JsonField& change, std::string_view effect) {
  if (!change.is(json::Kind::object) || !change["key"].is(json::Kind::string)) {
    return std::nullopt;
  }
  const std::string_view written = (change["type"] ? change["type"] : change["mode"]).spelling();
  const auto* const name = std::ranges::find_if(mode_names, [&](const ModeName& each) {
    return written == each.number || written == each.word;
  });
  const std::string_view phase = change["phase"].spelling();
  if (name == mode_names.end() || !(phase.empty() || phase == "initial" || phase == "final")) {
    return std::nullopt;
  }
  const int priority = change["priority"].whole(-limits::number).value_or(name->priority);
  return Change{effect, name->mode, {phase == "final", priority}, change["value"].spelling()};
}

bool is_enchantment(const JsonField& effect) {
  return effect.is(json::Kind::object) && (effect["type"].text() == "enchantment" ||
                                           effect["flags.dnd5e.type"].text() == "enchantment");
}

}  // namespace

std::optional<double> Change::apply(double before, double amount) const {
  switch (mode) {
    case Mode::multiply:
      return before * amount;
    case Mode::add:
      return before + amount;
    case Mode::subtract:
      return before - amount;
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

Effects Effects::on_actor(const JsonField& actor) {
  Effects effects;
  for (const JsonField& effect : actor["effects"].entries()) {
    effects.add(effect);
  }
  for (const JsonField& item : actor["items"].entries()) {
    if (!is_active(item)) {
      continue;
    }
    for (const JsonField& effect : item["effects"].entries()) {
      if (!effect.is(json::Kind::object) ||
          (effect["transfer"].flag() && !is_enchantment(effect))) {
        effects.add(effect);
      }
    }
  }
  return effects;
}

Effects Effects::on_item(const JsonField& item) {
  Effects effects;
  const std::string_view id = item["_id"].text();
  for (const JsonField& effect : item["effects"].entries()) {
    // An enchantment that comes from nowhere else is one that the item can put on others.
    const std::string_view origin = is_enchantment(effect) ? effect["origin"].text() : "";
    if (!origin.empty() && (id.empty() || !origin.ends_with(id))) {
      effects.add(effect);
    }
  }
  return effects;
}

void Effects::add(const JsonField& effect) {
  if (!effect.is(json::Kind::object)) {
    unreadable_.push_back(effect.spelling());
    return;
  }
  if (effect["disabled"].flag() || effect["duration.expired"].flag()) {
    return;
  }
  active_.push_back(effect);
  const std::string_view name = effect["name"].text();
  // Foundry 14 moved the list. An effect that only marks a condition needs none.
  const JsonField list = effect["system.changes"] ? effect["system.changes"] : effect["changes"];
  const bool is_list = list.is(json::Kind::array) || list.is(json::Kind::object);
  bool readable = is_list || (!list && !effect["statuses"].entries().empty());
  for (const JsonField& entry : is_list ? list.entries() : std::vector<JsonField>()) {
    if (const auto change = read_change(entry, name)) {
      changes_.emplace(entry["key"].text(), *change);
    } else {
      readable = false;
    }
  }
  if (!readable) {
    unreadable_.push_back(name);
  }
}

std::vector<Change> Effects::changes_to(std::string_view path) const {
  std::vector<Change> changes;
  for (auto [entry, end] = changes_.equal_range(path); entry != end; ++entry) {
    changes.push_back(entry->second);
  }
  std::ranges::stable_sort(changes, {}, &Change::order);
  return changes;
}

bool is_active(const JsonField& item) {
  // Features have no such field.
  const JsonField equipped = item["system.equipped"];
  return (!equipped || equipped.flag()) && !lacks_attunement(item);
}

bool lacks_attunement(const JsonField& item) {
  // Early exports have one number: 1 if it is required, 2 once it is done.
  const std::string_view attunement = item["system.attunement"].text();
  return attunement == "1" || (attunement == "required" && !item["system.attuned"].flag());
}

}  // namespace rest::importer::foundry
