#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/bound_rules.hpp"
#include "support/catch.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

using Lines = std::vector<std::string>;

Rules house(std::string_view sections) {
  return compile_rules({"house.json", fmt::format("{{\"extends\": \"ashkrim\",\n{}}}", sections)});
}

/// Each message, without its place and its excerpt.
template <class Load>
Lines messages_of(Load load) {
  const std::string all = test::error_of(load);
  Lines messages;
  const auto lines = split(all, '\n');
  for (std::size_t index = 0; index + 2 < lines.size(); index += 3) {
    const std::string_view line = lines[index].substr(index == 0 ? 3 : 0);
    messages.emplace_back(line.substr(line.find(": ") + 2));
  }
  return messages;
}

Lines mistakes_in(std::string_view sections) {
  return messages_of([&] { return house(sections); });
}

std::string travel_steps(std::string_view steps) {
  const Rules rules = house(fmt::format(R"("steps": {{{}}})", steps));
  Lines ids;
  for (const Index step : rules->find_procedure("travel")->steps) {
    ids.push_back(rules->steps[step].id.text);
  }
  return fmt::format("{}", fmt::join(ids, " "));
}

TEST_CASE("one run shows every mistake, with its place and a caret") {
  CHECK(
      test::error_of([] { return house(R"("steps": {"day": {"when": "levle > d6 + huors"}})"); }) ==
      R"(3: house.json:2:28: unknown name 'levle'; did you mean 'level'?
  "steps": {"day": {"when": "levle > d6 + huors"}}}
                             ^
house.json:2:41: unknown name 'huors'; did you mean 'hours'?
  "steps": {"day": {"when": "levle > d6 + huors"}}}
                                          ^)");
}

TEST_CASE("one mistake gives one message") {
  const auto [sections, message] = GENERATE(table<std::string, std::string>({
      {R"("track": {"luck": {}}, "values": {"a": "luck"})",
       "unknown key 'track'; did you mean 'tracks'?"},
      {R"("steps": [])", "'steps' must be an object in { }, not a list"},
      {R"("steps": {"tasks": 3})", "'tasks' must be an object in { }, not '3'"},
      {R"("steps": {"exposre": {"check": {"dc": 9}}})",
       "there is no 'exposre' to change; did you mean 'exposure'?"},
      {R"("values": {"tasks_alowed": 4})",
       "there is no 'tasks_alowed' to change; did you mean 'tasks_allowed'?"},
      {R"("steps": {"tasks": {"for": "activites"}})",
       "'for' cannot be 'activites'; did you mean 'activities'?"},
      {R"("steps": {"day": {"chekc": {"save": "con"}, "success": []}})",
       "unknown key 'chekc'; did you mean 'check'?"},
      {R"("steps": {"day": {"check": {"save": "con"}, "failure": []}})",
       "a check with no 'dc' never fails; give it one, or keep only 'success'"},
      {R"("steps": {"a": {"after": "fier"}, "b": {"after": "a"}})",
       "unknown step 'fier'; did you mean 'fire'?"},
      {R"("steps": {"a": {"after": "b"}, "b": {"after": "a"}})",
       "'after' and 'before' make a cycle, so 'b' has no place"},
      {R"("steps": {"night": {"rota": null}})", "'check' needs 'rota' beside it"},
      {R"("steps": {"a": {"after": "fire", "for": "activities", "includes": "rest"}})",
       "'includes' needs a step for \"activities\", and 'rest' is not one"},
      {R"("steps": {"day": {"when": "stock.healing-kit > 0"}})",
       "in a formula a hyphen subtracts; write 'stock.healing_kit'"},
      {R"("steps": {"day": {"when": "hp > 1 AND level > 1"}})",
       "'AND' is not expected here; write 'and'"},
      {R"("steps": {"day": {"when": "duration > 8"}})",
       "'8' is a number, and a time such as 2h is needed here"},
      {R"("steps": {"day": {"when": "season == 'wintr'"}})",
       "unknown season 'wintr'; did you mean 'winter'?"},
      {R"("steps": {"day": {"when": "1001d6"}})",
       "this is more than the limit of 1000 dice in a roll"},
      {R"("steps": {"exposure": {"needs": {"luck": "d20"}}})",
       "'d20' rolls dice, and none may be rolled here"},
      {R"("values": {"a": "b", "b": "a + 1"})", "this makes a cycle: 'a' would depend on itself"},
      {R"("values": {"level": 1})", "'level' is a built-in name in formulas; choose another"},
      {R"("values": {"d20": 1})",
       "a formula would read 'd20' as a number or dice; choose another name"},
      {R"("inputs": {"nap": {"is": "time", "default": 1, "max": 2}})",
       "'max' is only for a number; limit anything else with 'needs'"},
      {R"("activities": {"blessing": {"takes": {"recipient": {"is": "charcter"}}}})",
       "'is' cannot be 'charcter'; did you mean 'character'?"},
  }));
  CHECK(mistakes_in(sections) == Lines{message});
}

TEST_CASE("a misspelt 'extends' is still followed") {
  CHECK(messages_of([] { return compile_rules({"house.json", R"({"extend": "ashkrim"})"}); }) ==
        Lines{"unknown key 'extend'; did you mean 'extends'?"});
}

TEST_CASE("formulas have limits") {
  const auto in_value = [](const std::string& formula) {
    return mistakes_in(fmt::format(R"("values": {{"a": "{}"}})", formula));
  };
  CHECK(in_value(std::string(limits::formula_depth + 1, '(')) ==
        Lines{"this formula is nested deeper than the limit of 64"});
  CHECK(in_value(fmt::format("{}", fmt::join(Lines(limits::formula_size, "1"), "+"))) ==
        Lines{"this formula is longer than the limit of 2000 parts"});
}

TEST_CASE("steps are added in the order written, moved and removed") {
  CHECK(travel_steps(R"("a": {"after": "day"}, "b": {"after": "day"})") == "day a b exposure");
  CHECK(travel_steps(R"("b": {"after": "a"}, "a": {"before": "day"})") == "a b day exposure");
  CHECK(travel_steps(R"("day": {"after": "exposure"})") == "exposure day");
  CHECK(travel_steps(R"("exposure": null)") == "day");
}

TEST_CASE("a new system does not take the base's title") {
  CHECK(compile_rules({"mine.json", R"({"procedures": {"nap": {"steps": []}}})"})->title ==
        "mine.json");
}

}  // namespace
}  // namespace rest
