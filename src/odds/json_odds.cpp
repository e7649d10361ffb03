#include <algorithm>

#include <fmt/format.h>

#include "report/page.hpp"
#include "report/unread.hpp"
#include "rest/odds.hpp"
#include "text/json_write.hpp"

namespace rest {
namespace {

using report::extend;

std::string daily_chances(const Tally& tally, std::uint64_t trials) {
  std::string list;
  for (const std::uint64_t count : tally.at_risk) {
    extend(list, ",", fmt::to_string(chance(count, trials).value));
  }
  return fmt::format("[{}]", list);
}

std::string number_json(const Tally& tally, std::uint64_t trials) {
  std::string distribution;
  for (const auto& [value, count] : tally.endings) {
    extend(distribution, ",",
           fmt::format(R"("{}":{})", on_sheet(tally, value), chance(count, trials).value));
  }
  const Estimate average = mean(tally, trials);
  return fmt::format(
      R"({{"mean":{},"margin":{:.3g},"distribution":{{{}}}{}}})", average.value, average.margin,
      distribution,
      tally.at_risk.empty() ? "" : R"(,"zero_by_day":)" + daily_chances(tally, trials));
}

/// The members of the objects for one owner.
struct Members {
  std::string fields;
  std::string conditions;
  std::string margins;
  std::string by_day;
};

Members members_of(const Odds& odds, Index owner) {
  Members members;
  for (const Tally& tally : std::ranges::equal_range(
           odds.tallies, owner, {}, [](const Tally& each) { return each.place.owner; })) {
    const auto add = [&](std::string& list, const std::string& value) {
      extend(list, ",", fmt::format("{}:{}", json::string(tally.name), value));
    };
    if (tally.place.part == Part::condition) {
      const Estimate held = chance(tally.at_risk.back(), odds.trials);
      add(members.conditions, fmt::to_string(held.value));
      add(members.margins, fmt::format("{:.3g}", held.margin));
      add(members.by_day, daily_chances(tally, odds.trials));
    } else {
      add(members.fields, number_json(tally, odds.trials));
    }
  }
  return members;
}

}  // namespace

std::string json_odds(const Plan& plan, const Odds& odds) {
  std::string characters;
  for (Index who = 0; who < size_of(plan.party.characters); ++who) {
    const Members members = members_of(odds, who);
    extend(characters, ",",
           fmt::format("\n  "
                       R"({{"name":{},"fields":{{{}}},"conditions":{{{}}},)"
                       R"("condition_margins":{{{}}},"conditions_by_day":{{{}}}}})",
                       json::string(plan.party.characters[who].id.text), members.fields,
                       members.conditions, members.margins, members.by_day));
  }
  std::string days;
  for (const int day : odds.days) {
    extend(days, ",", fmt::to_string(day));
  }
  std::string unread;
  report::append_unread_json(unread, plan.party);
  return fmt::format(
      "{{\"format\":{},\"trials\":{},\"seed\":\"{}\",\"days\":[{}],{}\n"
      "\"characters\":[{}\n],\n\"stock\":{{{}}}}}\n",
      format_version, odds.trials, plan.request.seed, days, unread, characters,
      members_of(odds, nobody).fields);
}

}  // namespace rest
