#include <string>

#include "rest/party_file.hpp"
#include "rest/report.hpp"
#include "support/catch.hpp"

namespace rest {
namespace {

using Catch::Contains;

/// Ann and Bo, under rules with these effects in their one step.
class Camp {
 public:
  explicit Camp(const std::string& step, const std::string& more_rules = "")
      : rules_(compile_rules(Source{"mine.json", "{" + more_rules + R"(
          "tracks": {"dread": {"show": "headline"}, "miles": {"show": "verbose"}},
          "conditions": {"cursed": {"show": "headline"}}, "items": {"ration": {}},
          "procedures": {"long": {"hours": 8, "days": 1, "steps": ["pause", "omen"]}},
          "steps": {"omen": {)" + step + "}}}"})),
        party_(PartyFile(Source{"party.json", R"({"stock": {"ration": 5}, "characters": [
          {"name": "Ann", "hp": 5, "max_hp": 20, "hit_dice": "2d8", "features": ["gift"],
           "abilities": {"con": 10}},
          {"name": "Bo", "hp": 9, "max_hp": 9, "hit_dice": "2d8", "abilities": {"con": 10}}]})"})
                   .read(rules_)) {}

  [[nodiscard]] Plan plan(int days = 1) const {
    const Call call{.procedure = "long", .days = std::to_string(days), .dice = "max"};
    return prepare(rules_, party_, read_request(rules_, party_, call));
  }
  [[nodiscard]] std::string report(Detail detail = Detail::usual) const {
    return text_report(resolve(plan()), {}, detail);
  }

 private:
  Rules rules_;
  Party party_;
};

TEST_CASE("a rule file says what is a headline") {
  const auto [step, line] = GENERATE(table<std::string, std::string>({
      {R"("do": [{"note": "a howl", "show": "headline"}])", "! Ann and Bo: a howl."},
      {R"("when": "hp > 5", "otherwise": "too weak", "show": "headline")", "! Ann: too weak."},
      {R"("do": [{"give": "cursed"}])", "! Ann and Bo: now cursed."},
      {R"("check": {"save": "con", "dc": 21}, "failure": [{"raise": "dread"}])",
       "! Ann (omen 20 vs 21) and Bo (20 vs 21): +1 dread."},
  }));
  CHECK_THAT(Camp(step).report(), Contains(")\n\n" + line + "\n"));
}

TEST_CASE("routine is only in a verbose report") {
  const Camp camp(R"("do": [{"note": "crickets", "show": "verbose"}, {"raise": "miles"}])",
                  R"("status": {"a": {"note": "sore feet", "show": "verbose"}},)");
  for (const char* routine : {"crickets", "miles", "sore feet"}) {
    CHECK_THAT(camp.report(), !Contains(routine, Catch::CaseSensitive::No));
    CHECK_THAT(camp.report(Detail::verbose), Contains(routine));
  }
}

TEST_CASE("the language's events read well in brief") {
  const auto [rules, step, line] = GENERATE(table<std::string, std::string, std::string>({
      {R"("tables": {"finds": {"roll": "d4", "rows": {"1-3": "moss",
          "4": {"note": "ants", "do": [{"lower": "stock.ration"}]}}}},)",
       R"("for": "party", "do": [{"roll": "finds"}])", "Omen: ants, -1 ration"},
      {R"("inputs": {"wind": {"default": {"roll": "d6"}}},)", R"("when": "wind")", "Wind: 6"},
      {"", R"("for": "party", "do": [{"on": "random", "lower": "hp", "by": "d4"}])",
       "Omen: Bo -4 hp"},
      {"", R"("for": "party", "do": [{"note": "{d6} wolves"}])", "Omen: 6 wolves"},
      {R"("checks": {"usual": {"roll": "2d6", "results": {"full": "total >= 10", "miss": true}}},)",
       R"("check": {"skill": "con"})", "Ann  omen 12 vs 10 (full)"},
      {R"("checks": {"usual": {"results": {"success": "natural <= score", "failure": true}}},)",
       R"("check": {"skill": "con"})", "Ann  omen 20 vs 10 (failure)"},
      {R"("features": {"gift": {"in": "omen", "do": [{"raise": "hp", "by": 2}]}},)", "",
       "Ann  gift: +2 hp"},
  }));
  CHECK_THAT(Camp(step, rules).report(), Contains("\n" + line + "\n"));
}

TEST_CASE("a hint is given only where it would have made a difference") {
  const std::string gift = R"("features": {"gift": {"unlocks": "mend"}},
    "activities": {"mend": {"in": "pause", "free": true, "do": [{"raise": "hp"}]}},)";
  CHECK_THAT(Camp("", gift).report(), Contains("Would have helped: Ann:heal mend\n"));
  CHECK_THAT(Camp(R"("do": [{"set": "hp", "to": "maximum"}])", gift).report(), !Contains("Would"));
}

TEST_CASE("a trek that keeps no events has the same report") {
  const Camp camp(R"("check": {"save": "con", "dc": 21},
    "failure": [{"raise": "dread"}, {"lower": "hp"}, {"spend": "ration"}])");
  const Result summed_up = resolve_in_summary(camp.plan(30));
  CHECK(summed_up.journal.events.empty());
  CHECK(text_report(summed_up) == text_report(resolve(camp.plan(30))));
  CHECK_THAT(text_report(summed_up), Contains("+1 dread, first on day 1: Ann and Bo 30 times."));
}

}  // namespace
}  // namespace rest
