#include <algorithm>

#include <fmt/format.h>

#include "import/beyond/character.hpp"
#include "import/class_tables.hpp"
#include "model/notation.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::importer::beyond {
namespace {

std::vector<Resource> slots_by_class(const Reading& reading) {
  constexpr int rounding_up = 2;
  std::vector<Caster> casters;
  int pact_level = 0;
  for (const JsonField& taken : reading.data["classes"].entries()) {
    // Even a class that casts nothing has spell rules, for a subclass that might.
    if (!taken["definition.canCastSpells"].flag() &&
        !taken["subclassDefinition.canCastSpells"].flag()) {
      continue;
    }
    const int levels = taken["level"].whole().value_or(1);
    if (slug(taken["definition.name"].text()).starts_with("warlock")) {
      pact_level += levels;
      continue;
    }
    const JsonField rules = taken["definition.spellRules"];
    const int divisor = std::max(1, number_in(rules["multiClassSpellSlotDivisor"]));
    casters.push_back({levels, divisor,
                       number_in(rules["multiClassSpellSlotRounding"]) == rounding_up ||
                           (divisor == 2 && reading.sheet.system == "5e-2024")});
  }
  return slots_of(reading.sheet.system, casters, pact_level);
}

void add_slots(Reading& reading) {
  std::vector<Resource> all = slots_by_class(reading);
  for (int spell = 1; Resource & slots : all) {
    // Pact slots are all of one level, under which the file counts them.
    const bool pact = &slots == &all.back();
    int used = 0;
    for (const JsonField& entry : reading.data[pact ? "pactMagic" : "spellSlots"].entries()) {
      if (pact || number_in(entry["level"]) == spell) {
        used = std::max(used, number_in(entry["used"]));
      }
    }
    if (slots.max > 0) {
      slots.left = clamp_left(reading.sheet, slots.max - used, slots.max, slots.id.text);
    }
    reading.sheet.pools.push_back({.resource = slots});
    ++spell;
  }
}

double most_uses(const Reading& reading, const JsonField& uses) {
  constexpr int multiplies = 2;
  double most = number_in(uses["maxUses"]);
  const auto combine = [&](std::string_view how, int number) {
    most = std::max(1.0, number_in(uses[how]) == multiplies ? most * number : most + number);
  };
  if (const auto ability = ability_in(uses["statModifierUsesId"])) {
    combine("operator", reading.modifier(*ability));
  }
  if (uses["useProficiencyBonus"].flag()) {
    combine("proficiencyBonusOperator", reading.proficiency);
  }
  return most;
}

/// How many return is only in prose: "The wand regains 1d6 + 1 charges daily at dawn. If ...".
Refill refill_in(std::string_view description) {
  std::string sentence;
  for (const char c : description.substr(0, description.find('.'))) {
    if (c == '+' && sentence.ends_with(' ')) {
      sentence.pop_back();
    }
    if (c != ' ' || !sentence.ends_with('+')) {
      sentence += std::string_view("<>(),").find(c) == std::string_view::npos ? c : ' ';
    }
  }
  std::string previous;
  for (const std::string_view word : split(sentence, ' ')) {
    const auto amount = parse_dice_roll(word);
    if (amount && (amount->count > 0 || (amount->plus > 0 && previous.starts_with("regain")))) {
      return {Refill::Kind::amount, *amount};
    }
    previous = fold(word);
  }
  return {};
}

/// A feature has a number for its period, and an item a word.
std::optional<Period> period_in(const JsonField& reset) {
  const std::string word = fold(reset.text());
  const auto number = parse_whole(reset.text());
  if (number == 1 || word == "shortrest") {
    return Period::short_rest;
  }
  if (number == 2 || word == "longrest") {
    return Period::long_rest;
  }
  return number == 3 || word == "dawn" ? std::optional(Period::dawn) : std::nullopt;
}

void add_limited_use(Reading& reading, const JsonField& owner) {
  const JsonField uses = owner["limitedUse"];
  const std::string_view name = (owner["name"] ? owner["name"] : owner["definition.name"]).text();
  if (!uses || !supply_of(name).empty()) {
    return;
  }
  const Id id(slug(name));
  const int most = reading.to_int(most_uses(reading, uses), quote(id.text));
  Recharge recharge;
  if (const auto period = period_in(uses["resetType"])) {
    recharge[*period] = refill_in(uses["resetTypeDescription"].text());
  } else if (most > 1 && uses["resetType"].text() != "Consumable") {
    reading.warn(fmt::format("{} will not recharge: the file does not say when", quote(id.text)));
  }
  add_uses(reading.sheet, {.resource = {id, most - number_in(uses["numberUsed"]), most, recharge}});
}

}  // namespace

void derive_pools(Reading& reading) {
  add_slots(reading);
  for (const std::string_view kind : {"actions", "spells"}) {
    // Not "item": its spells use the item's own charges.
    for (const std::string_view source : {"race", "class", "background", "feat"}) {
      for (const JsonField& owner : reading.data[kind][source].entries()) {
        add_limited_use(reading, owner);
      }
    }
  }
  for (const JsonField& item : reading.data["inventory"].entries()) {
    if (item["quantity"].whole() != 0) {
      add_limited_use(reading, item);
    }
  }
}

}  // namespace rest::importer::beyond
