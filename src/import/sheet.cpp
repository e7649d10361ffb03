#include "import/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "import/names.hpp"
#include "model/notation.hpp"
#include "rest/party_file.hpp"
#include "text/unicode.hpp"

namespace rest::importer {

void read_name(ExternalSheet& sheet, const JsonField& character) {
  const JsonField name = character["name"];
  if (const auto problem = name_problem(Id(name.text()))) {
    fail_at((name ? name : character).where(),
            fmt::format("{}; rename the character in {}", *problem, sheet.tool));
  }
  sheet.name = name.text();
}

void add_class(ExternalSheet& sheet, std::string_view name, int levels, Location where) {
  if (total_levels(sheet.classes) + levels > limits::dice_in_a_roll) {
    fail_at(where,
            fmt::format("the classes have more than {} levels in all", limits::dice_in_a_roll));
  }
  const Id id(slug(name));
  if (const auto known = find_key(sheet.classes, id.key)) {
    sheet.classes[*known].levels += levels;
  } else {
    sheet.classes.push_back({id, levels});
  }
}

void add_hit_dice(ExternalSheet& sheet, int sides, int most, int spent) {
  auto pool = std::ranges::lower_bound(sheet.hit_dice, sides, std::greater(), &HitDice::sides);
  if (pool == sheet.hit_dice.end() || pool->sides != sides) {
    pool = sheet.hit_dice.insert(pool, {.sides = sides});
  }
  pool->max = std::min(pool->max + most, limits::number);
  pool->left = std::min(pool->left + clamp_left(sheet, most - spent, most, "hit dice"), pool->max);
}

void add_uses(ExternalSheet& sheet, ExternalSheet::Pool pool) {
  Resource& uses = pool.resource;
  if (uses.max >= (uses.recharge == Recharge() ? 2 : 1)) {
    uses.left = clamp_left(sheet, uses.left, uses.max, quote(uses.id.text));
    sheet.pools.push_back(std::move(pool));
  }
}

void add_trait(ExternalSheet& sheet, std::string name, bool active) {
  // An Ioun stone, or a ring.
  if (name.ends_with("-of-sustenance")) {
    name = sustenance;
  }
  sheet.traits.push_back({std::move(name), active});
}

int clamp_left(ExternalSheet& sheet, int left, int most, std::string_view what) {
  const int kept = std::clamp(left, 0, most);
  if (kept != left) {
    sheet.warnings.push_back(
        fmt::format("{}: the export has {} of {}, which becomes {}", what, left, most, kept));
  }
  return kept;
}

int within_limit(const ExternalSheet& sheet, double number, std::string_view what, Location where) {
  if (std::abs(number) > limits::number) {
    fail_at(where, fmt::format("{} would be {:.0f}, and the limit is {}; correct it in {}", what,
                               number, limits::number, sheet.tool));
  }
  return static_cast<int>(std::floor(number));
}

}  // namespace rest::importer
