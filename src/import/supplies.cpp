#include "import/supplies.hpp"

#include <string>

namespace rest::foundry {
namespace {

/// Whole words only: "concentration" is no ration, nor "holy water" a drink.
std::string_view supply_named(std::string_view id) {
  if (id == "ration" || id == "rations" || id.starts_with("rations-") || id.ends_with("-ration") ||
      id.ends_with("-rations")) {
    return ration;
  }
  if (id == "water" || id == "waterskin" || id == "water-pint") {
    return water;
  }
  if (id == "torch" || id == "torches") {
    return torch;
  }
  return id == "healers-kit" ? healing_kit : "";
}

}  // namespace

bool is_carried(const Field& item) {
  const std::string_view type = item["type"].text();
  return type == "consumable" || type == "tool" || type == "weapon" || type == "equipment" ||
         type == "loot";
}

std::string_view supply_of(const Field& item) {
  if (!is_carried(item)) {
    return {};
  }
  const std::string_view name = item["name"].text();
  const std::string_view by_name = supply_named(slug(name.substr(0, name.find('('))));
  // A translated item keeps its English identifier.
  return by_name.empty() ? supply_named(item["system.identifier"].text()) : by_name;
}

}  // namespace rest::foundry
