#include "rest/report.hpp"

#include <string>

#include "rest/party_file.hpp"
#include "support/catch.hpp"

namespace rest {
namespace {

/// The report of one step of `effects`, for a character with 5 of 20 hit points.
std::string report_of(const std::string& effects, const std::string& rolls,
                      const std::string& more_rules = "") {
  const Rules rules = compile_rules(Source{"mine.json", "{" + more_rules + R"(
    "tracks": {"fatigue": {}}, "scratch": {"x": {}}, "items": {"ration": {}},
    "values": {"luck": "d6"},
    "procedures": {"long": {"hours": 8, "steps": ["a"]}},
    "steps": {"a": {"do": [)" + effects + "]}}}"});
  const Party party = PartyFile(Source{"party.json", R"({"characters": [{"name": "Ann", "hp": 5,
    "max_hp": 20, "abilities": {"con": 6}, "resources": {"wand": {"left": 0, "max": 7,
    "recharge": "long", "regain": "1d6"}}}]})"})
                          .read(rules);
  Call call{.procedure = "long"};
  call.rolls = rolls;
  return text_report(resolve(prepare(rules, party, read_request(rules, party, call))), {},
                     Detail::verbose);
}

/// What the report says of Ann's part in the step.
std::string turn_of(const std::string& effects, const std::string& rolls) {
  const std::string report = report_of(effects, rolls);
  const std::size_t start = report.find("Ann, a: ") + 8;
  return report.substr(start, report.find('\n', start) - start);
}

TEST_CASE("a change is credited to a die only if the die gave its amount") {
  CHECK(turn_of(R"({"raise": "fatigue", "by": "d6"})", "1") == "d6 [1] = 1 fatigue");
  CHECK(turn_of(R"({"raise": "stock.ration", "by": "luck"})", "2") == "d6 [2] = 2 ration");
  CHECK(turn_of(R"({"recharge": "long"})", "2") == "d6 [2] = 2 wand");
  CHECK(turn_of(R"({"set": "x", "to": "d6"}, {"when": "x < 4", "raise": "fatigue"})", "1") ==
        "d6 [1] = 1; +1 fatigue");
  CHECK(turn_of(R"({"when": "d6 < 4", "raise": "hp"}, {"raise": "hp", "by": "d4"})", "1,2") ==
        "d6 [1] = 1; +1 hp; d4 [2] = 2 hp");
}

TEST_CASE("a roll shows a sum only if that is its total") {
  const auto healing = [](const std::string& formula, const std::string& rolls) {
    return turn_of(R"({"raise": "hp", "by": ")" + formula + "\"}", rolls);
  };
  CHECK(healing("d10 + d8", "3,7") == "d10 [3] + d8 [7] = 10 hp");
  CHECK(healing("max(d10, d10)", "3,7") == "2d10 [3, 7], counts as 7 hp");
  CHECK(healing("min(d10, d8)", "3,7") == "d10 [3] and d8 [7], counts as 3 hp");
  CHECK(healing("max(1, d8 + con_mod)", "1") == "d8 [1] - 2 CON, counts as 1 hp");
}

TEST_CASE("a report has the title of its rule file, or else its name") {
  const std::string effects = R"({"raise": "hp", "by": "d4"})";
  CHECK(report_of(effects, "1", R"("title": "My Game",)").starts_with("long, day 0 (My Game; "));
  CHECK(report_of(effects, "1").starts_with("long, day 0 (mine.json; "));
  const Rules house = compile_rules(Source{"house.json", R"({"extends": "ashkrim"})"});
  const Party party = PartyFile(Source{"party.json", R"({"characters": [
    {"name": "Ann", "hp": 5, "max_hp": 20}]})"})
                          .read(house);
  CHECK(text_status(house, party).starts_with("The party (house.json), day 0"));
}

}  // namespace
}  // namespace rest
