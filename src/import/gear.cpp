#include <algorithm>

#include <fmt/format.h>

#include "import/supplies.hpp"
#include "import/workings.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

bool is_body_armor(const Field& item) {
  if (item["type"].text() != "equipment") {
    return false;
  }
  const std::string_view type = item["system.type.value"].text();
  return type == "light" || type == "medium" || type == "heavy";
}

/// The portions or uses in a stack, of which only the top one can be partly used.
int portions(Workings& work, const Field& item, std::string_view supply, int quantity) {
  constexpr int uses_in_a_kit = 10;
  const Field uses = item["system.uses"];
  const std::string name = quote(item["name"].text());
  const auto most = evaluate(uses["max"].text(), work.data);
  if (!most) {
    work.gap(fmt::format("{} counts once each: cannot work out its uses from {}", name,
                         quote(uses["max"].text())));
    return quantity;
  }
  if (*most < 1 || quantity == 0) {
    return work.whole(1.0 * quantity * (supply == healing_kit ? uses_in_a_kit : 1), name);
  }
  const int each = work.whole(*most, name);
  return work.whole((1.0 * (quantity - 1) * each) + work.within(uses_left(uses, each), each, name),
                    name);
}

Actor::Belonging belonging(Workings& work, const Field& item, int quantity) {
  const std::string_view type = item["type"].text();
  Actor::Belonging found{
      .name = slug(item["name"].text()), .supply = supply_of(item), .count = quantity};
  if (!found.supply.empty()) {
    found.count = portions(work, item, found.supply, quantity);
  } else if (type == "weapon") {
    found.kind = "weapon";
  } else if (is_body_armor(item) ||
             (type == "equipment" && item["system.type.value"].text() == "shield")) {
    found.kind = "armor";
  } else {
    found.incidental = type != "consumable" && type != "tool";
  }
  return found;
}

int armor_bonus(Workings& work, const Field& armor) {
  constexpr int unarmored = 10;
  const Effects enchantments = Effects::on_item(armor);
  const auto part = [&](std::string_view path) {
    const auto stored = evaluate(armor[path].text(), work.data);
    if (!stored) {
      work.gap(fmt::format("the armour's {} is left out: it is not a fixed number",
                           quote(armor[path].text())));
    }
    return work.changed(path, stored.value_or(0), enchantments);
  };
  const double magic = lacks_attunement(armor) ? 0 : part("system.armor.magicalBonus");
  return work.whole(std::max(0.0, part("system.armor.value") + magic - unarmored), "the armour");
}

}  // namespace

void derive_gear(Workings& work) {
  for (const Field& item : work.items) {
    if (is_carried(item)) {
      const int quantity = item["system.quantity"].whole().value_or(1);
      work.actor.belongings.push_back(belonging(work, item, quantity));
    }
  }
  // With two suits equipped, Foundry too goes by the first.
  const auto worn = std::ranges::find_if(work.items, [](const Field& item) {
    return is_body_armor(item) && item["system.equipped"].flag();
  });
  if (worn != work.items.end()) {
    work.actor.armor_bonus = armor_bonus(work, *worn);
  }
}

}  // namespace rest::foundry
