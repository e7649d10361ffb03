// What holds for every shipped system, whatever the party, the choices and the dice.

#include <string>

#include <fmt/format.h>
#include <rapidcheck.h>

#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "support/catch.hpp"

namespace rest {
namespace {

int between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

template <class List>
const auto& one_of(const List& list) {
  return list[static_cast<Index>(between(0, static_cast<int>(list.size()) - 1))];
}

std::string random_sheet(const std::string& name, const std::string& conditions) {
  return fmt::format(R"({{"name": "{}", "level": 5, "hp": {}, "max_hp": 40, "conditions": [{}],
      "hit_dice": {{"d8": {{"left": {}, "max": 5}}}},
      "abilities": {{"str": 9, "dex": 12, "con": {}, "int": 8, "wis": 10, "cha": 10}}}})",
                     name, between(0, 40), conditions, between(0, 5), between(3, 10));
}

/// Two who live, and then one who is dead.
PartyFile random_file() {
  return PartyFile(
      Source{.name = "party.json",
             .text = fmt::format(R"({{"stock": {{"ration": {}}}, "characters": [{}, {}, {}]}})",
                                 between(0, 4), random_sheet("Ada", ""), random_sheet("Bo", ""),
                                 random_sheet("Cy", R"("dead")"))});
}

/// Asks for activities through `all:`, which skips whoever cannot do them.
Call random_call(const Rules& rules) {
  const Procedure& procedure = one_of(rules.procedures);
  Call call{.procedure = procedure.id.text, .seed = std::to_string(between(0, 1'000'000))};
  for (const Activity& activity : rules.activities) {
    if (procedure.offers(activity) && between(0, 5) == 0) {
      call.words.push_back("all:" + activity.id.text);
    }
  }
  return call;
}

Plan plan_or_discard(const Rules& rules, const Party& party, const Call& call) {
  try {
    return prepare(rules, party, read_request(rules, party, call));
  } catch (const Error& error) {
    RC_DISCARD(error.what());
  }
}

void holds_for(const Rules& rules) {
  const PartyFile file = random_file();
  const Party before = file.read(rules);
  const Call call = random_call(rules);
  const Plan plan = plan_or_discard(rules, before, call);
  const Party after = resolve(plan).after;
  const auto written = [&](const Party& party) { return file.party_json(rules, before, party); };

  RC_ASSERT(written(resolve(plan).after) == written(after));

  SeededDice dice(plan.request.seed);
  State unrecorded = start(plan);
  run(plan, unrecorded, Table{.dice = &dice}, plan.request.days);
  RC_ASSERT(written(party_in(plan, unrecorded)) == written(after));

  const Party reread = PartyFile(Source{.name = "after.json", .text = written(after)}).read(rules);
  const auto next_start = [&](const Party& party) {
    return start(plan_or_discard(rules, party, call)).cells;
  };
  RC_ASSERT(next_start(reread) == next_start(after));

  for (const Character& character : after.characters) {
    RC_ASSERT(character.hp >= 0);
    RC_ASSERT(character.hp <= 40);
  }

  Party dead_untouched = after;
  dead_untouched.characters.back() = before.characters.back();
  RC_ASSERT(written(dead_untouched) == written(after));
}

TEST_CASE("a rest repeats, needs no journal, reads back, stays in range and spares the dead") {
  for (const auto name : shipped_systems()) {
    const Rules rules = load_rules(std::string(name));
    CHECK(rc::check(std::string(name), [&] { holds_for(rules); }));
  }
}

}  // namespace
}  // namespace rest
