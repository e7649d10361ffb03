#include <algorithm>

#include "rules/bound_rules.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// Gives the id the key of the entry that it is a spelling of. False if there is none.
template <class List>
bool adopt_key(Id& id, const List& entries) {
  if (find_key(entries, id.key)) {
    return true;
  }
  for (const auto& entry : entries) {
    if (std::ranges::find(entry.spellings, id) != entry.spellings.end()) {
      id.key = entry.id.key;
      return true;
    }
  }
  return false;
}

}  // namespace

const std::string& Rules::name() const { return bound_->name; }

bool Rules::has_procedure(std::string_view name) const {
  return !bound_->find_procedures(name).empty();
}

std::string_view name_of(const Activity& activity) { return activity.id.text; }

std::optional<int> ResourceRule::number_of(std::string_view pool_key) const {
  const auto number_after = [&](const Id& name) -> std::optional<int> {
    if (!numbered) {
      return name.key == pool_key ? std::optional(0) : std::nullopt;
    }
    const std::string_view stem = std::string_view(name.key).substr(0, name.key.size() - 1);
    return pool_key.starts_with(stem) ? parse_whole(pool_key.substr(stem.size())) : std::nullopt;
  };
  std::optional<int> number = number_after(id);
  for (const Id& spelling : spellings) {
    number = number ? number : number_after(spelling);
  }
  return number;
}

bool Procedure::answers_to(std::string_view key) const {
  return id.key == key || std::ranges::find(aliases, key, &Id::key) != aliases.end();
}

bool Procedure::offers(const Activity& activity) const {
  return std::ranges::count(steps, activity.step) + std::ranges::count(included, activity.step) > 0;
}

std::vector<const Procedure*> BoundRules::find_procedures(std::string_view names) const {
  std::vector<const Procedure*> found;
  for (const std::string_view each : split(names, ',')) {
    if (found.emplace_back(find_procedure(fold(each))) == nullptr) {
      // A procedure's own name may have a comma.
      const Procedure* const whole = find_procedure(fold(names));
      return whole != nullptr ? std::vector{whole} : std::vector<const Procedure*>();
    }
  }
  return found;
}

const Procedure* BoundRules::find_procedure(std::string_view key) const {
  const auto found = std::ranges::find_if(
      procedures, [&](const Procedure& procedure) { return procedure.answers_to(key); });
  return found == procedures.end() ? nullptr : &*found;
}

Id BoundRules::item_id(std::string_view written) const {
  Id id(written);
  adopt_key(id, items);
  return id;
}

Id BoundRules::skill_id(std::string_view written) const {
  Id id(written);
  if (!adopt_key(id, skills)) {
    adopt_key(id, abilities);
  }
  return id;
}

Id BoundRules::feature_id(std::string_view written) const {
  Id id(written);
  adopt_key(id, features);
  return id;
}

std::optional<Index> BoundRules::find_ability(std::string_view key) const {
  for (Index index = 0; index < size_of(abilities); ++index) {
    const AbilityRule& ability = abilities[index];
    if (same_text(ability.id.key, key) ||
        std::ranges::count(ability.spellings, key, &Id::key) > 0) {
      return index;
    }
  }
  return std::nullopt;
}

Id BoundRules::training_id(std::string_view written) const {
  Id id(written);
  if (!adopt_key(id, items)) {
    adopt_key(id, skills);
  }
  return id;
}

std::vector<std::optional<int>> input_values(const BoundRules& rules,
                                             std::span<const std::optional<int>> setting,
                                             std::span<const std::optional<int>> flagged) {
  const auto said = [&](Index index) {
    if (index < flagged.size() && flagged[index]) {
      return flagged[index];
    }
    return index < setting.size() ? setting[index] : std::nullopt;
  };
  const auto said_or_preset = [&](Index index) {
    const Parameter& input = rules.inputs[index];
    return said(index) || !input.preset ? said(index) : parse_value(input, *input.preset);
  };
  std::vector<std::optional<int>> values;
  values.reserve(rules.inputs.size());
  for (Index index = 0; index < size_of(rules.inputs); ++index) {
    const auto& defaults = rules.inputs[index].dependent_defaults;
    const auto found = std::ranges::find_if(defaults, [&](const Parameter::DependentDefault& each) {
      return said_or_preset(each.other) == each.other_value;
    });
    values.push_back(said(index) || found == defaults.end() ? said_or_preset(index) : found->value);
  }
  return values;
}

}  // namespace rest
