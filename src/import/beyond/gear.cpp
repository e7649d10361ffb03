#include <algorithm>
#include <set>

#include "import/beyond/character.hpp"
#include "text/unicode.hpp"

namespace rest::importer::beyond {
namespace {

constexpr int shield_type = 4;

/// `definition` has what all items of a kind share. A custom item is its own.
ExternalSheet::ItemStack item_stack(Reading& reading, const JsonField& item,
                                    const JsonField& definition) {
  constexpr int pints_in_a_waterskin = 4;
  const std::string_view name = definition["name"].text();
  const std::string_view type = definition["filterType"].text();
  ExternalSheet::ItemStack stack{
      .name = slug(name), .supply = supply_of(name), .count = item["quantity"].whole().value_or(1)};
  if (!stack.supply.empty()) {
    const JsonField uses = item["limitedUse"];
    int each = number_in(uses["maxUses"]);
    if (each < 1) {
      each = stack.name.starts_with("waterskin") ? pints_in_a_waterskin : 1;
      each = stack.supply == healing_kit ? uses_in_a_kit : each;
      stack.estimated = each > 1;
    }
    const int all = reading.to_int(1.0 * stack.count * each, quote(name));
    stack.count = clamp_left(reading.sheet, all - number_in(uses["numberUsed"]), all, quote(name));
  } else if (type == "Weapon" || type == "Armor") {
    stack.kind = type == "Weapon" ? "weapon" : "armor";
  } else {
    const bool consumable =
        definition["isConsumable"].flag() ||
        std::ranges::count(definition["tags"].entries(), std::string_view("Consumable"),
                           &JsonField::text) > 0;
    stack.incidental =
        !consumable && !is_tool(stack.name) && definition["subType"].text() != "Ammunition";
  }
  return stack;
}

/// 0 for anything but worn body armour.
int armor_bonus(const Reading& reading, const JsonField& item) {
  const int type = number_in(item["definition.armorTypeId"]);
  if (type == 0 || type == shield_type || !item["equipped"].flag()) {
    return 0;
  }
  double bonus = number_in(item["definition.armorClass"]) - unarmored_class;
  for (const JsonField& entry : item["definition.grantedModifiers"].entries()) {
    if (is_active(item) && entry["type"].text() == "bonus" &&
        entry["subType"].text() == "armor-class") {
      bonus += number_in(entry["value"]);
    }
  }
  return reading.to_int(bonus, "the armour");
}

}  // namespace

bool is_active(const JsonField& item) {
  return item["equipped"].flag() &&
         (item["isAttuned"].flag() || !item["definition.canAttune"].flag());
}

std::string_view supply_of(std::string_view name) {
  return supply_named(slug(name.substr(0, name.find('('))));
}

void derive_gear(Reading& reading) {
  ExternalSheet& sheet = reading.sheet;
  // A custom item may stand in both lists.
  std::set<std::string_view> custom;
  for (const JsonField& item : reading.data["inventory"].entries()) {
    sheet.items.push_back(item_stack(reading, item, item["definition"]));
    add_trait(sheet, sheet.items.back().name, is_active(item));
    sheet.armor_bonus = std::max(sheet.armor_bonus, armor_bonus(reading, item));
    if (item["definition.isCustomItem"].flag()) {
      custom.insert(item["definition.id"].text());
    }
  }
  for (const JsonField& item : reading.data["customItems"].entries()) {
    if (!custom.contains(item["id"].text())) {
      sheet.items.push_back(item_stack(reading, item, item));
    }
  }
}

}  // namespace rest::importer::beyond
