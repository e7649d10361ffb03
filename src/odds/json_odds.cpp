#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "report/json_values.hpp"
#include "rest/odds.hpp"

namespace rest {
namespace {

using report::Json;

/// To three significant digits, since a margin is itself an estimate.
Json margin_json(const Estimate& estimate) {
  return Json::parse(fmt::format("{:.3g}", estimate.margin));
}

Json daily_chances(const Tally& tally, std::uint64_t trials) {
  Json list = Json::array();
  for (const std::uint64_t count : tally.at_risk) {
    list.push_back(chance(count, trials).value);
  }
  return list;
}

Json number_json(const Tally& tally, std::uint64_t trials) {
  // Made from a list, since inserting into an ordered object takes linear time.
  std::vector<std::pair<std::string, Json>> chances;
  chances.reserve(tally.endings.size());
  for (const auto& [value, count] : tally.endings) {
    chances.emplace_back(fmt::to_string(on_sheet(tally, value)), chance(count, trials).value);
  }
  const Estimate average = mean(tally, trials);
  Json number{{"mean", average.value},
              {"margin", margin_json(average)},
              {"distribution", Json::object_t(chances.begin(), chances.end())}};
  report::set_unless_empty(number, "zero_by_day", daily_chances(tally, trials));
  return number;
}

Json owner_json(const Odds& odds, Index owner, std::string_view name) {
  Json json{{"name", name},
            {"fields", Json::object()},
            {"conditions", Json::object()},
            {"condition_margins", Json::object()},
            {"conditions_by_day", Json::object()}};
  for (const Tally& tally : std::ranges::equal_range(
           odds.tallies, owner, {}, [](const Tally& each) { return each.ref.owner; })) {
    if (tally.ref.field == Field::condition) {
      const Estimate held = chance(tally.at_risk.back(), odds.trials);
      json["conditions"][tally.name] = held.value;
      json["condition_margins"][tally.name] = margin_json(held);
      json["conditions_by_day"][tally.name] = daily_chances(tally, odds.trials);
    } else if (tally.ref.field == Field::shared_track) {
      json["tracks"][tally.name] = number_json(tally, odds.trials);
    } else {
      json["fields"][tally.name] = number_json(tally, odds.trials);
    }
  }
  return json;
}

}  // namespace

std::string json_odds(const Plan& plan, const Odds& odds) {
  Json json{{"format", format_version},
            {"trials", odds.trials},
            {"seed", std::to_string(plan.request.seed)},
            {"days", odds.days}};
  report::set_unless_empty(json, "unread", report::unread_json(plan.party));
  json["characters"] = Json::array();
  for (Index who = 0; who < size_of(plan.party.characters); ++who) {
    if (!plan.is_away(who)) {
      json["characters"].push_back(owner_json(odds, who, plan.party.characters[who].id.text));
    }
  }
  Json party = owner_json(odds, the_party, "");
  json["stock"] = party["fields"];
  report::set_unless_empty(json, "tracks", party["tracks"]);
  return report::dump(json) + "\n";
}

}  // namespace rest
