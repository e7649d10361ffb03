#include <algorithm>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

/// Whether an item is a thing, and not a feature, a spell or a container. From 2024 a waterskin
/// is a container, and the water in it an item of its own.
bool is_carried(const JsonField& item) {
  const std::string_view type = item["type"].text();
  if (type == "weapon") {
    return item["system.type.value"].text() != "natural";
  }
  return type == "consumable" || type == "tool" || type == "equipment" || type == "loot";
}

bool is_body_armor(const JsonField& item) {
  if (item["type"].text() != "equipment") {
    return false;
  }
  const std::string_view type = item["system.type.value"].text();
  return type == "light" || type == "medium" || type == "heavy";
}

/// The portions or uses in a stack, of which only the top one can be partly used.
int portions(Actor& actor, const JsonField& item, std::string_view supply, int quantity) {
  const JsonField uses = item["system.uses"];
  const std::string name = quote(item["name"].text());
  const auto most = evaluate(uses["max"].text(), actor.data);
  if (!most) {
    actor.warn(fmt::format("{} counts once each: cannot work out its uses from {}", name,
                           quote(uses["max"].text())));
    return quantity;
  }
  if (*most < 1 || quantity == 0) {
    return actor.to_int(1.0 * quantity * (supply == healing_kit ? uses_in_a_kit : 1), name);
  }
  const int each = actor.to_int(*most, name);
  return actor.to_int(
      (1.0 * (quantity - 1) * each) + clamp_left(actor.sheet, uses_left(uses, each), each, name),
      name);
}

ExternalSheet::ItemStack item_stack(Actor& actor, const JsonField& item, int quantity) {
  const std::string_view type = item["type"].text();
  ExternalSheet::ItemStack found{
      .name = slug(item["name"].text()), .supply = supply_of(item), .count = quantity};
  if (!found.supply.empty()) {
    found.count = portions(actor, item, found.supply, quantity);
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

int armor_bonus(Actor& actor, const JsonField& armor) {
  const Effects enchantments = Effects::on_item(armor);
  const auto part = [&](std::string_view path) {
    const auto stored = evaluate(armor[path].text(), actor.data);
    if (!stored) {
      actor.warn(fmt::format("the armour's {} is left out: it is not a fixed number",
                             quote(armor[path].text())));
    }
    return actor.after_effects(path, stored.value_or(0), enchantments);
  };
  const double magic = lacks_attunement(armor) ? 0 : part("system.armor.magicalBonus");
  return actor.to_int(std::max(0.0, part("system.armor.value") + magic - unarmored_class),
                      "the armour");
}

}  // namespace

std::string_view supply_of(const JsonField& item) {
  if (!is_carried(item)) {
    return {};
  }
  const std::string_view name = item["name"].text();
  const std::string_view by_name = supply_named(slug(name.substr(0, name.find('('))));
  // A translated item keeps its English identifier.
  return by_name.empty() ? supply_named(item["system.identifier"].text()) : by_name;
}

void derive_gear(Actor& actor) {
  for (const JsonField& item : actor.items) {
    if (is_carried(item)) {
      const int quantity = item["system.quantity"].whole().value_or(1);
      actor.sheet.items.push_back(item_stack(actor, item, quantity));
    }
  }
  // With two suits equipped, Foundry too goes by the first.
  const auto worn = std::ranges::find_if(actor.items, [](const JsonField& item) {
    return is_body_armor(item) && item["system.equipped"].flag();
  });
  if (worn != actor.items.end()) {
    actor.sheet.armor_bonus = armor_bonus(actor, *worn);
  }
}

}  // namespace rest::importer::foundry
