#include "import/refresh.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "import/supplies.hpp"
#include "rest/place.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

template <class List>
Finder finder_of(const Vocabulary& vocabulary, IdOf id_of, const List& list) {
  Finder finder(vocabulary, id_of);
  for (Index index = 0; index < size_of(list); ++index) {
    finder.add(list[index].id.text, index);
  }
  return finder;
}

void name_kept(std::vector<std::string>& remarks, std::string_view what, const Names& kept) {
  if (!kept.empty()) {
    remarks.push_back(fmt::format("kept {} that the export lacks: {}", what, list_of(kept, "and")));
  }
}

bool is_slots(const Resource& resource) {
  return resource.id.key == "pactslots" || resource.id.key.starts_with("spellslots");
}

/// The actor's belongings as gear, with the stacks of each item added up.
std::vector<Item> gear_of(const Refresh& refresh) {
  const Vocabulary& vocabulary = *refresh.vocabulary;
  std::vector<Item> gear;
  Finder stacks(vocabulary, &Rules::item_id);
  for (const Actor::Belonging& stack : refresh.actor->belongings) {
    const bool known = vocabulary.knows_item(stack.name);
    if (stack.incidental && !known) {
      continue;
    }
    // Some system may tell "fresh rations" from rations.
    const bool apart = known && std::ranges::count(vocabulary.keys_of(stack.name, &Rules::item_id),
                                                   fold(stack.supply)) == 0;
    const std::string name = stack.supply.empty() || apart ? vocabulary.unmistakable(stack.name)
                                                           : std::string(stack.supply);
    const Index index = stacks.find(name).value_or(size_of(gear));
    if (index == gear.size()) {
      stacks.add(name, index);
      gear.push_back({.id = refresh.rules->item_id(name), .kind = std::string(stack.kind)});
    }
    gear[index].count = std::min(gear[index].count + stack.count, limits::number + 1);
  }
  for (Item& item : gear) {
    if (item.count > limits::number) {
      item.count = limits::number;
      refresh.remarks->push_back(
          fmt::format("{} stops at the limit of {}", quote(item.id.text), limits::number));
    }
  }
  return gear;
}

}  // namespace

void Refresh::skills() const {
  const Finder listed = finder_of(*vocabulary, &Rules::skill_id, character->skills);
  for (const Actor::Training& training : actor->trainings) {
    if (!training.total) {
      continue;
    }
    if (const auto index = listed.find(training.name)) {
      character->skills[*index].total = *training.total;
    } else {
      character->skills.push_back({rules->skill_id(training.name), *training.total});
    }
  }
}

void Refresh::proficiencies() const {
  std::vector<Id>& held = character->proficiencies;
  Finder untrained(*vocabulary, &Rules::training_id);
  for (const Actor::Training& training : actor->trainings) {
    if (!training.proficient) {
      untrained.add(training.name, 0);
    }
  }
  std::erase_if(held, [&](const Id& id) { return untrained.find(id.text).has_value(); });
  Finder listed(*vocabulary, &Rules::training_id);
  for (const Id& id : held) {
    listed.add(id.text, 0);
  }
  for (const Actor::Training& training : actor->trainings) {
    if (training.proficient && !listed.find(training.name)) {
      listed.add(training.name, 0);
      held.push_back(rules->training_id(training.name));
    }
  }
}

void Refresh::resources() const {
  std::unordered_map<std::string_view, const Resource*> exported;
  for (const Resource& resource : actor->resources) {
    exported.emplace(resource.id.key, &resource);
  }
  std::vector<Resource>& held = character->resources;
  // The export settles which slots there are. Any other resource may be the GM's own.
  std::erase_if(
      held, [&](const Resource& old) { return is_slots(old) && !exported.contains(old.id.key); });
  Names kept;
  for (Resource& old : held) {
    if (const auto found = exported.extract(old.id.key)) {
      const Resource& now = *found.mapped();
      old = {old.id, now.left, now.max, now.recharge, now.regain};
    } else {
      kept.emplace_back(old.id.text);
    }
  }
  name_kept(*remarks, "resources", kept);
  for (const Resource& resource : actor->resources) {
    if (exported.contains(resource.id.key)) {
      held.push_back(resource);
    }
  }
}

void Refresh::gear() const {
  std::vector<Item>& held = character->gear;
  const Finder listed = finder_of(*vocabulary, &Rules::item_id, held);
  std::vector<bool> settled(held.size());
  // Foundry deletes the last of a supply when it is used.
  for (const std::string_view supply : supplies) {
    if (const auto index = listed.find(supply); index && !held[*index].die) {
      held[*index].count = 0;
      settled[*index] = true;
    }
  }
  for (Item& item : gear_of(*this)) {
    if (const auto index = listed.find(item.id.text)) {
      Item& old = held[*index];
      old.count = old.die ? old.count : item.count;
      settled[*index] = true;
    } else if (item.count > 0) {
      held.push_back(std::move(item));
    }
  }
  Names kept;
  for (Index index = 0; index < settled.size(); ++index) {
    if (!settled[index] && (held[index].count > 0 || held[index].die)) {
      kept.emplace_back(held[index].id.text);
    }
  }
  name_kept(*remarks, "gear", kept);
}

void Refresh::conditions() const {
  Names kept;
  for (const Condition& held : character->conditions) {
    if (std::ranges::count(actor->conditions, held.id.key, fold) == 0) {
      kept.emplace_back(held.id.text);
    }
  }
  name_kept(*remarks, "conditions", kept);
  Names unknown;
  for (const std::string& status : actor->conditions) {
    if (const auto rule = find_key(rules->conditions, fold(status))) {
      character->conditions[condition_entry(*character, rules->conditions[*rule].id)].held = true;
    } else if (!character->has(fold(status))) {
      unknown.emplace_back(status);
    }
  }
  if (!unknown.empty()) {
    remarks->push_back(fmt::format("left out conditions that {} lacks: {}", printable(rules->name),
                                   list_of(unknown, "and")));
  }
}

}  // namespace rest::foundry
