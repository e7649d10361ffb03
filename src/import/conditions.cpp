#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "import/workings.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

void name_unreadable(Workings& work, const Effects& effects) {
  for (const std::string_view name : effects.unreadable()) {
    work.gap(fmt::format(
        "the effect {} has changes in an unknown layout, which are left out; check the numbers",
        quote(name)));
  }
}

}  // namespace

void derive_conditions(Workings& work) {
  name_unreadable(work, work.effects);
  for (const Field& item : work.items) {
    name_unreadable(work, Effects::on_item(item));
  }
  // Foundry goes by the effect's level, and the stored number may lag behind it.
  int& exhaustion = work.actor.exhaustion;
  exhaustion = work.root["system.attributes.exhaustion"].whole().value_or(0);
  std::set<std::string_view> statuses;
  for (const Field& effect : work.effects.active()) {
    exhaustion = effect["flags.dnd5e.exhaustionLevel"].whole().value_or(exhaustion);
    for (const Field& status : effect["statuses"].entries()) {
      statuses.insert(status.text());
    }
  }
  if (statuses.erase("exhaustion") > 0) {
    exhaustion = std::max(exhaustion, 1);
  }
  work.actor.conditions.assign(statuses.begin(), statuses.end());
}

}  // namespace rest::foundry
