#include "import/supplies.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "text/parse.hpp"

namespace rest::foundry {
namespace {

/// Water, with no other words than those that leave it a drink: "water-fresh-pint".
bool is_drinking_water(std::string_view id) {
  constexpr std::array<std::string_view, 6> harmless{"fresh", "clean", "drinking",
                                                     "full",  "pint",  "pints"};
  std::vector<std::string_view> words = split(id, '-');
  std::erase_if(words, [&](std::string_view word) { return std::ranges::count(harmless, word); });
  return words.size() == 1 && (words.front() == "water" || words.front() == "waterskin");
}

/// Whole words only: "concentration" is no ration, nor "holy water" a drink.
std::string_view supply_named(std::string_view id) {
  if (id == "ration" || id == "rations" || id.starts_with("rations-") || id.ends_with("-ration") ||
      id.ends_with("-rations")) {
    return ration;
  }
  if (is_drinking_water(id)) {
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
