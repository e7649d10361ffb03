// Mistakes in blocks, checks, tables, pools and features: each gives one message that names it.

#include <algorithm>
#include <array>

#include "rest/rules.hpp"
#include "support/catch.hpp"
#include "support/house.hpp"

namespace rest::test {
namespace {

std::string error_in(const std::string& text) try {
  std::ignore = compile_rules({"house.json", text});
  return "";
} catch (const Error& error) {
  return error.what();
}

std::size_t count_places(std::string_view message) {
  const std::size_t at = message.find("house.json:");
  return at == std::string_view::npos ? 0 : 1 + count_places(message.substr(at + 1));
}

struct Mistake {
  std::string_view step;
  std::string_view sections;
  std::string_view says;
};

constexpr auto mistakes = std::to_array<Mistake>({
    {R"("do": {"raise": "x", "do": []})", "", "an effect has one verb"},
    {R"("times": 2, "do": [])", "", "'times' is for an effect"},
    {R"("do": {"times": 1001, "raise": "x"})", "", "limit of 1000 times"},
    {R"("do": {"among": "hp", "raise": "x"})", "", "'among' needs"},
    {R"json("for": "party", "do": {"on": "all", "raise": "x", "by": "actor(hp)"})json", "",
     "only in an activity"},
    {R"("do": {"raise": "resources.focus"})", "", R"(declare it under "resources")"},
    {R"("do": {"raise": "resources.focs"})", R"("resources": {"focus": {}},)",
     "did you mean 'focus'?"},
    {R"("do": {"spend": "focus"})", R"("resources": {"focus": {}},)", "write 'resources.focus'"},
    {R"("do": {"raise": "pool"})", "", "only under 'each'"},
    {R"("do": {"each": "lnog", "raise": "pool"})", "", "did you mean 'long'?"},
    {R"json("do": {"raise": "x", "by": "ceil(hp)"})json", "", "ceil(A / B)"},
    {R"("check": {"dc": 9})", "", "for a flat one, name its 'kind'"},
    {R"("check": {"kind": "usal", "dc": 9})", "", "did you mean 'usual'?"},
    {"",
     R"("checks": {"a": {"roll": "d6", "results": {"hit": "natural > 3", "miss": "natural <= 3"}}},)",
     "it must be true"},
    {"", R"("checks": {"a": {"roll": "6", "results": {"hit": "natural > 3", "miss": true}}},)",
     "dice, such as"},
    {"", R"("checks": {"a": {"roll": "d6", "results": {"note": "natural > 3", "miss": true}}},)",
     "another name"},
    {"", R"("checks": {"roll": "d6"},)", "a kind of check has an id"},
    {R"("check": {"save": "con", "dc": 9}, "hit": [])",
     R"("checks": {"a": {"roll": "d6", "results": {"hit": "natural > 3", "miss": true}}},)",
     "has no result 'hit'"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1-2": 1, "4-6": 2}}},)", "no row has 3"},
    {"", R"("tables": {"a": {"roll": "2d6", "rows": {"2-11": 1}}},)", "no row has 12"},
    {"", R"("tables": {"a": {"roll": "d66", "rows": {"11-36": 1, "42-66": 2}}},)", "no row has 41"},
    {"", R"("tables": {"a": {"by": "level", "rows": {"1-2": 1, "4+": 2}}},)", "no row has 3"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1-3": 1, "3-6": 2}}},)",
     "'3-6' overlaps '1-3'"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1-6": 1, "7": 2}}},)", "never comes to '7'"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1 to 6": 1}}},)",
     "is not a number or a range"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1": 1, "2-6": "two"}}},)", "'two' is a word"},
    {"",
     R"("tables": {"a": {"roll": "d6", "rows": {"1": {"treasure": 1}, "2-6": {"tresure": 2}}}},)",
     "did you mean 'treasure'?"},
    {"", R"("tables": {"a": {"roll": "d6", "rows": {"1-6": {"lower": "hp"}}}},)",
     R"(go in its "do")"},
    {"", R"("tables": {"a": {"by": "a", "rows": {"1": 1}}},)", "makes a cycle"},
    {R"("when": "a == 'rian'")", R"("tables": {"a": {"roll": "d6", "rows": {"1-6": "rain"}}},)",
     "did you mean 'rain'?"},
    {R"("for": "party", "do": {"roll": "a"})",
     R"("tables": {"a": {"roll": "d6", "rows": {"1-6": [{"give": "dead"}]}}},)",
     "this needs a character"},
    {R"("do": {"roll": "d6"})", "", "'roll' names a table"},
    {"",
     R"("tables": {"a": {"roll": "d6", "rows": {"1-6": "wlids"}}}, "inputs": {"place": {"default": {"roll": "a"}}},)",
     "did you mean 'wilds'?"},
    {"", R"("features": {"a": {"do": []}},)", "needs 'in'"},
    {"", R"("features": {"a": {"in": "onw", "do": []}},)", "did you mean 'own'?"},
    {"", R"("features": {"a": {"values": {"die_heal": 1}}},)", "did you mean 'die_heals'?"},
    {"", R"("features": {"a": {"values": {"maximum": "2h"}}},)", "a number is needed"},
    {"", R"json("features": {"a": {"from": "has('a')"}},)json", "makes a cycle"},
});

TEST_CASE("a mistake in a block, check, table, pool or feature is named once") {
  for (const Mistake& mistake : mistakes) {
    const std::string message = error_in(one_step(mistake.step, mistake.sections));
    CAPTURE(mistake.step, mistake.sections, mistake.says, message);
    CHECK(message.find(mistake.says) != std::string::npos);
    CHECK(count_places(message) == 1);
  }
}

TEST_CASE("mistakes come in the file's order") {
  const std::string message = error_in(R"({"steps": {"pause": {"when": "first"}},
    "procedures": {"nap": {"steps": ["pause"]}}, "values": {"a": "second"}})");
  CHECK(message.find("'first'") < message.find("'second'"));
  CHECK(count_places(message) == 2);
}

}  // namespace
}  // namespace rest::test
