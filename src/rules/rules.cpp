#include "rest/rules.hpp"

#include <algorithm>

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

bool Procedure::answers_to(std::string_view key) const {
  return id.key == key || std::ranges::find(aliases, key, &Id::key) != aliases.end();
}

bool Procedure::offers(const Activity& activity) const {
  return std::ranges::count(steps, activity.step) + std::ranges::count(included, activity.step) > 0;
}

const Procedure* Rules::find_procedure(std::string_view key) const {
  const auto found = std::ranges::find_if(
      procedures, [&](const Procedure& procedure) { return procedure.answers_to(key); });
  return found == procedures.end() ? nullptr : &*found;
}

Id Rules::item_id(std::string_view written) const {
  Id id(written);
  adopt_key(id, items);
  return id;
}

Id Rules::skill_id(std::string_view written) const {
  Id id(written);
  if (!adopt_key(id, skills)) {
    if (const auto ability = find_ability(id.key)) {
      id.key = ability_names[*ability];
    }
  }
  return id;
}

Id Rules::training_id(std::string_view written) const {
  Id id(written);
  if (!adopt_key(id, items)) {
    adopt_key(id, skills);
  }
  return id;
}

}  // namespace rest
