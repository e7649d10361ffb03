#include "support/random_formula.hpp"

#include "support/random_play.hpp"

namespace rest::test {
namespace {

std::string random_name(const FormulaSite& site) {
  Texts names{"day",
              "hours",
              "duration / 2h",
              "encounters",
              "stressful_encounters",
              "noise",
              "heat",
              "depth",
              "sky.dc",
              "either(extra, 2)",
              "either(sky.gap, 3)",
              "stock.food",
              "have('torch')",
              "have('food')",
              "wind",
              "moon.light",
              "sum(strain)"};
  if (site.dice) {
    names.insert(names.end(), {"finds.gold", "either(finds.gems, 0)", "highest(2, 4)",
                               "lowest(3, 6)", "hits(3, 6, 4)"});
  }
  if (site.character) {
    names.insert(names.end(), {"hp / 4",
                               "max_hp - hp",
                               "temp_hp",
                               "level",
                               "con",
                               "con_mod",
                               "wis_mod",
                               "wis_sheet",
                               "strain",
                               "luck",
                               "tally",
                               "hit_die",
                               "hit_dice",
                               "hit_dice_max",
                               "ability_damage",
                               "ability_damage.wis",
                               "tasks",
                               "watch_time / 1h",
                               "gear.food",
                               "gear.bolts.die",
                               "grit",
                               "build.eats",
                               "either(wil_mod, 1)",
                               "carried('torch')",
                               "chose('toil')",
                               "toil.effort",
                               "proficiency",
                               "ceil(maximum / 8)",
                               "ranks",
                               "either(skills.stealth, 1)",
                               "resources.slots_1",
                               "sum('slots-N', pool.max - pool)"});
  }
  if (site.values) {
    names.insert(names.end(), {"common", site.character ? "personal" : "common"});
  }
  return one_of(!site.names.empty() && one_in(3) ? site.names : names);
}

}  // namespace

FormulaSite FormulaSite::with(const Texts& more) const {
  FormulaSite site = *this;
  site.names.insert(site.names.end(), more.begin(), more.end());
  return site;
}

FormulaSite FormulaSite::for_character() const { return {true, dice, values, names}; }

FormulaSite FormulaSite::without_dice() const { return {character, false, values, names}; }

std::string random_number(const FormulaSite& site, int depth) {
  if (depth == 0 || one_in(3)) {
    if (site.dice && one_in(3)) {
      return fmt::format("{}d{}", between(1, 2), one_of(std::array{2, 4, 6, 20}));
    }
    return one_in(3) ? std::to_string(between(0, 4)) : "(" + random_name(site) + ")";
  }
  const std::string left = random_number(site, depth - 1);
  const std::string right = random_number(site, depth - 1);
  switch (between(0, 6)) {
    case 0:
      return fmt::format("{}({}, {})", one_of(Texts{"min", "max", "either"}), left, right);
    case 1:
      return fmt::format("if({}, {}, {})", random_test(site, depth - 1), left, right);
    case 2:
      return fmt::format("({} / max(1, {}))", left, right);
    case 3:
      return fmt::format("(min(9, max(-9, {})) * {})", left, between(2, 3));
    case 4:
      return site.dice ? fmt::format("roll(min(3, max(0, {})), min(8, max(1, {})))", left, right)
                       : fmt::format("count({})",
                                     random_test({.character = true, .values = site.values}, 0));
    default:
      return fmt::format("({} {} {})", left, one_of(Texts{"+", "-"}), right);
  }
}

std::string random_test(const FormulaSite& site, int depth) {
  if (depth > 0 && one_in(3)) {
    const std::string left = random_test(site, depth - 1);
    return fmt::format("({}{} {} {})", one_in(3) ? "not " : "", left, one_of(Texts{"and", "or"}),
                       random_test(site, depth - 1));
  }
  if (one_in(3)) {
    Texts questions{"(sky == 'storm')", "(place != 'wilds')", "given(extra)", "given(sky.gap)",
                    "wet"};
    if (site.character) {
      questions.insert(questions.end(),
                       {"has('cold')", "has('poisoned')", "proficient('stealth')",
                        "(class != 'scout')", "has('knack')", "(if(hp > 9, 'a', 'b') == 'a')"});
    }
    return one_of(questions);
  }
  const std::string left = random_number(site, depth);
  return fmt::format("({} {} {})", left, one_of(Texts{"<", "<=", ">", ">=", "==", "!=", "!="}),
                     random_number(site, 0));
}

}  // namespace rest::test
