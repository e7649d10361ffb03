#include "support/random_rules.hpp"

#include <nlohmann/json.hpp>

#include "support/random_formula.hpp"
#include "support/random_play.hpp"

namespace rest::test {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view declarations = R"json({
  "inputs": {
    "sky": { "default": "fair", "choices": { "fair": { "dc": 8, "skill": "nature", "gap": 1 },
                                             "storm": { "dc": 13, "skill": "survival" } } },
    "depth": { "default": 1, "max": 5, "default_with": { "sky": { "storm": 3 } } },
    "extra": { "optional": true, "max": 5 },
    "wet": { "is": "flag" },
    "wind": { "default": { "roll": "d4" }, "max": 3 },
    "moon": { "default": { "roll": "moon" }, "choices": { "new": { "light": 0 }, "full": { "light": 2 } } }
  },
  "resources": { "dash": {}, "slots-N": {}, "absent": {} },
  "checks": {
    "graded": { "roll": "d20", "shift": "(natural == 20) - (natural == 1)",
                "results": { "triumph": "total >= dc + 5", "success": "total >= dc", "failure": true } },
    "under": { "roll": "2d10", "results": { "success": "natural <= score", "failure": true } },
    "sixes": { "roll": "hits(min(5, max(0, bonus + 2)), 6, 5)", "results": { "success": "natural > showing(1)", "failure": true } }
  },
  "tables": {
    "moon": { "roll": "d6", "rows": { "1-4": "new", "5-6": "full" } },
    "ranks": { "by": "strain", "rows": { "0": 1, "1-2": "{level}", "3+": 4 } },
    "finds": { "roll": "d6 + noise", "rows": { "2-": { "gold": 1 }, "3-5": { "gold": "1d4", "gems": 2 }, "6": { "roll": "hoard" } } },
    "hoard": { "roll": "d66", "rows": { "11-46": { "gold": 5 }, "51-66": { "gold": 7, "gems": 3 } } }
  },
  "tracks": { "strain": { "max": 6 }, "luck": { "min": -3, "max": 3 }, "packed": { "is": "list" },
              "heat": { "shared": true, "max": "2 + depth" }, "grit": { "max": "level - strain" },
              "build": { "default": "stout", "choices": { "stout": { "eats": 1 }, "giant": { "eats": 4 } } } },
  "abilities": { "wil": {} },
  "scratch": { "tally": { "min": -2 }, "noise": { "shared": true } },
  "items": { "food": { "lasts": "2d", "becomes": "torch" }, "torch": { "lasts": "30h" },
             "bolts": { "drops_on": 2 } },
  "conditions": { "cold": { "group": "ills" }, "sore": { "group": "ills" } }
})json";

/// Where an effect stands.
struct EffectSite {
  FormulaSite formulas;
  /// The activity's arguments, where it has them.
  bool has_patient = false;
  bool has_item = false;
  int depth = 2;
  /// Whether it may roll on the table whose rows have effects.
  bool has_events = true;
};

Json random_effects(const EffectSite& site);
Json random_block(const EffectSite& site);

Json random_change(const EffectSite& site) {
  Texts targets{"noise", "heat", "stock.food", "stock.torch"};
  if (site.formulas.character) {
    targets.insert(targets.end(),
                   {"hp", "hp", "max_hp", "temp_hp", "strain", "luck", "tally", "gear.food", "grit",
                    "gear.bolts", "gear.bolts.die", "ability_damage.wil", "ability_damage.wis",
                    "ability_damage.con", "ability_damage", "hit_dice", "resources.dash",
                    "resources.slots_2.max", "resources.absent"});
  }
  if (std::ranges::count(site.formulas.names, "pool") > 0) {
    targets = {"pool"};
  }
  if (site.has_item) {
    targets.insert(targets.end(), {"thing.count", "thing.notches", "thing.improved"});
  }
  const std::string target = one_of(targets);
  const bool only_lowered = target == "ability_damage" || target == "hit_dice";
  const std::string verb = only_lowered ? "lower" : one_of(Texts{"raise", "raise", "lower", "set"});
  const std::string amount = random_number(site.formulas);
  // A party file cannot hold a maximum of 0.
  return target == "max_hp" ? Json{{"set", target}, {"to", fmt::format("max(1, 30 + {})", amount)}}
                            : Json{{verb, target}, {verb == "set" ? "to" : "by", amount}};
}

Json random_spending(EffectSite site) {
  const bool hit_dice = site.formulas.character && one_in(3);
  Json effect{{"spend", hit_dice ? Json("hit_dice")
                                 : one_of(std::vector<Json>{"food", "torch", "heat",
                                                            Json::array({"noise", "food"})})},
              {"count", fmt::format("min(4, {})", random_number(site.formulas, 1))}};
  if (hit_dice) {
    effect["first"] = one_of(Texts{"largest", "smallest"});
    site.formulas = site.formulas.with({"die"});
  }
  if (one_in(3)) {
    effect["while"] = random_test(site.formulas.without_dice());
  }
  if (site.depth-- > 0 && one_in(2)) {
    effect["then"] = random_effects(site);
  }
  return effect;
}

Json random_verb(EffectSite site) {
  switch (between(site.formulas.character ? 0 : 4, 12)) {
    case 0:
      if (one_in(2)) {
        const std::string count = random_number(site.formulas, 1);
        return {{"give", "cold"},
                {"lasts", one_of(Texts{"short", "long", "24h", fmt::format("({}) * 1d", count),
                                       fmt::format("({}) * 5h", count)})}};
      }
      return {{"give", one_in(12) ? "dead" : one_of(Texts{"cold", "poisoned"})}};
    case 1:
      return {{"give", "sore"}, {"detail", "{sky}, at {hp}"}};
    case 2:
      return {{"remove", one_of(Texts{"cold", "ills", "poisoned"})}};
    case 3:
      return {{"recharge", one_of(Texts{"short", "long"})}};
    case 4:
      return {{"note", fmt::format("{{{}}} thing(s)", random_number(site.formulas, 1))},
              {"show", "headline"}};
    case 5:
    case 6:
      return random_spending(site);
    case 7:
      return {{"roll", site.has_events && one_in(2) ? "events" : "finds"}};
    case 8:
      return site.depth-- > 0 ? random_block(site) : random_change(site);
    default:
      return random_change(site);
  }
}

Json random_effect(EffectSite site) {
  const std::string on =
      one_in(4) ? one_of(Texts{"all", "random", site.has_patient ? "patient" : "all"}) : "";
  site.formulas.character = site.formulas.character || !on.empty();
  Json effect = on.empty() ? Json::object() : Json{{"on", on}};
  if (on == "random" && one_in(2)) {
    effect["among"] = random_test(site.formulas.without_dice());
  }
  if (site.formulas.character && one_in(8)) {
    effect["each"] = one_of(Texts{"slots-N", "long"});
    site.formulas = site.formulas.with({"pool", "pool.max", "pool.n"});
  }
  if (one_in(8)) {
    effect["times"] = fmt::format("min(3, {})", random_number(site.formulas, 1));
    site.formulas = site.formulas.with({"attempt"});
  }
  effect.update(random_verb(site));
  if (one_in(4)) {
    effect["when"] = random_test(site.formulas);
  }
  if (one_in(5)) {
    effect["into"] = site.formulas.character && one_in(2) ? "tally" : "noise";
  }
  return effect;
}

Json random_effects(const EffectSite& site) {
  Json effects = Json::array();
  for (int count = between(1, 3); count > 0; --count) {
    effects.push_back(random_effect(site));
  }
  return effects;
}

Json random_adjustment(const FormulaSite& site) {
  Json adjustment = one_in(2) ? Json{{"by", random_number(site, 1)}}
                              : Json{{"with", one_of(Texts{"advantage", "disadvantage"})}};
  adjustment["when"] = random_test(site);
  if (one_in(4)) {
    adjustment["skill"] = "stealth";
  }
  return adjustment;
}

void add_check(Json& block, EffectSite site) {
  const FormulaSite settled = site.formulas.without_dice();
  Json& check = block["check"];
  if (one_in(3)) {
    check["save"] = one_of(Texts{"con", "wis"});
  } else {
    check["skill"] = one_of(
        std::vector<Json>{"stealth", "str", "sky.skill", Json::array({"stealth", "perception"})});
    check["trained"] = one_in(6);
  }
  check["dc"] = fmt::format("9 + {}", random_number(site.formulas.with({"attempt"}), 1));
  const std::string kind = one_of(Texts{"usual", "usual", "graded", "under", "sixes"});
  check["kind"] = kind;
  if (kind == "sixes" && one_in(2)) {
    check = {{"kind", kind}};
  }
  if (one_in(4)) {
    check["times"] = fmt::format("min(3, {})", random_number(settled, 1));
  }
  if (one_in(3)) {
    check["adjust"]["odds"] = random_adjustment(settled);
  }
  site.formulas = site.formulas.with({"total / 5", "natural / 5", "bonus", "dc / 5"});
  site.depth = std::min(site.depth, 1);
  if (kind == "graded" && one_in(2)) {
    block["triumph"] = random_effects(site);
  }
  block["success"] = random_effects(site);
  block["failure"] = random_effects(site);
}

Json random_block(const EffectSite& site) {
  Json block{{"do", random_effects(site)}};
  if (one_in(3)) {
    block["when"] = random_test(site.formulas);
  }
  if (site.formulas.character && one_in(2)) {
    add_check(block, site);
  }
  return block;
}

Json random_activity(const EffectSite& site, const Json& takes) {
  Json activity = random_block(site);
  activity.update({{"in", "pause"}, {"free", one_in(3)}, {"takes", takes}});
  if (one_in(4)) {
    activity["needs"]["luck"] = random_test(site.formulas.without_dice());
  }
  if (one_in(5)) {
    activity["uses"] = "torch";
  }
  return activity;
}

Json random_activities() {
  const FormulaSite own{.character = true, .dice = true};
  Json all{{"guard", {{"in", "pause"}}}};
  all["toil"] = random_activity({own.with({"effort"})}, {{"effort", {{"default", 1}, {"max", 3}}}});
  all["tend"] =
      random_activity({.formulas = own.with({"self", "actor(con_mod)"}), .has_patient = true},
                      {{"patient", {{"is", "character"}, {"default", "self"}}}});
  all["mend"] =
      random_activity({.formulas = own.with({"either(thing.count, 0)"}), .has_item = true},
                      {{"thing", {{"is", "item"}}}});
  all["mend"]["do"].push_back({{"set", "packed"}, {"to", "thing"}});
  all["roam"] = random_activity({own}, Json::object());
  all["roam"].update(
      {{"default", "near"},
       {"options", {{"near", Json::object()}, {"far", {{"do", random_effects({own})}}}}}});
  if (one_in(3)) {
    all["roam"]["unasked"] = all["roam"].contains("check") ? "best" : "all";
  }
  return all;
}

Json random_watch() {
  const FormulaSite party = FormulaSite{.dice = true}.with({"guarded"});
  Json watch{{"for", "watch"},
             {"rota", "guard"},
             {"encounter", random_test(party) + " and d3 > 1"},
             {"do", random_effects({party})}};
  watch.update(
      one_of(std::vector<Json>{Json::object(), {{"every", "3h"}}, {{"at", "depth * 1h"}}}));
  watch.update(one_of(std::vector<Json>{
      Json::object(), {{"shift", "2h"}}, {{"until", "5h"}}, {{"reported", "either(extra, 0)"}}}));
  if (one_in(2)) {
    watch["surprised"] = "not on_watch and strain > 0";
    add_check(watch, {party.for_character()});
  }
  return watch;
}

Json random_features() {
  const FormulaSite own{.character = true, .values = false};
  Json all{{"knack", random_block({{.character = true, .dice = true}})}, {"gift", Json::object()}};
  all["knack"].update({{"from", "strain > 1"},
                       {"in", "step-1"},
                       {"values", {{"personal", "personal + " + random_number(own, 1)}}}});
  all["gift"] = {{"from", "levels('scout') > 2"},
                 {"adjust", {{"gift", random_adjustment(own)}}},
                 {"values", {{"die_heals", "2 * die_heals"}}},
                 {"resources", {{"dash", {{"max", "ranks"}, {"recharge", "short"}}}}}};
  if (one_in(3)) {
    all["gift"]["unlocks"] = "toil";
  }
  return all;
}

}  // namespace

std::string random_rule_file() {
  Json file = Json::parse(declarations);
  file["values"]["common"] = random_number({.values = false});
  file["values"]["personal"] = random_number({.character = true, .values = false});
  if (one_in(3)) {
    file["values"]["maximum"] =
        one_of(Texts{"max_hp - 3 * strain", "max_hp + 2 * strain + heat + noise"});
  }
  if (one_in(2)) {
    file["adjust"]["fate"] = random_adjustment({.character = true});
  }
  const EffectSite row{.formulas = {.dice = true}, .depth = 1, .has_events = false};
  file["tables"]["events"] = {
      {"roll", "d4"},
      {"rows",
       {{"1-3", random_effects(row)},
        {"4", {{"note", "more"}, {"show", "verbose"}, {"roll", "finds"}}}}}};
  file["features"] = random_features();
  file["activities"] = random_activities();
  Texts order{"pause"};
  const auto add_step = [&](const std::string& id, Json step) {
    file["steps"][id] = std::move(step);
    order.insert(order.begin() + between(0, static_cast<int>(order.size())), id);
  };
  for (int count = between(1, 3); count > 0; --count) {
    const bool each = !one_in(3);
    Json step = random_block({{.character = each, .dice = true}});
    step["for"] = each ? "each" : "party";
    add_step(fmt::format("step-{}", count), std::move(step));
  }
  if (one_in(3)) {
    Json step = random_block({{.character = false, .dice = true}});
    step["for"] = "fights";
    add_step("fights", std::move(step));
  }
  if (one_in(2)) {
    add_step("watch", random_watch());
  }
  file["procedures"]["nap"] = {{"hours", "7h + count(chose('guard')) * 10m"},
                               {"usual_hours", 8},
                               {"days", 1},
                               {"most_tasks", "hours / 4"},
                               {"steps", order}};
  return file.dump(1);
}

}  // namespace rest::test
