#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "import/supplies.hpp"
#include "import/workings.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {
namespace {

/// One way in which uses come back.
struct Recovery {
  std::string_view period;
  /// Empty for all of them.
  std::string_view formula;
};

std::vector<Recovery> recoveries_of(const Field& uses) {
  const Field recovery = uses["recovery"];
  std::vector<Recovery> found;
  if (recovery.is(json::Kind::array)) {
    for (const Field& entry : recovery.entries()) {
      if (const std::string_view type = entry["type"].text(); type != "loseAll") {
        found.push_back({entry["period"].text(), type == "formula" ? entry["formula"].text() : ""});
      }
    }
    return found;
  }
  // Version 3 has one period. Charges come back daily, if there is a formula for how many.
  const std::string_view per = uses["per"].text();
  const bool rolled = per == "charges" || per == "dawn" || per == "dusk";
  if (!per.empty() && (per != "charges" || !recovery.text().empty())) {
    found.push_back({per == "charges" ? "day" : per, rolled ? recovery.text() : ""});
  }
  return found;
}

/// The recovery for the first of these periods that has one.
std::optional<Recovery> first_of(const std::vector<Recovery>& recoveries,
                                 std::initializer_list<std::string_view> periods) {
  for (const std::string_view period : periods) {
    if (const auto found = std::ranges::find(recoveries, period, &Recovery::period);
        found != recoveries.end()) {
      return *found;
    }
  }
  return std::nullopt;
}

void set_recharge(Workings& work, Resource& resource, const std::vector<Recovery>& recoveries) {
  auto on_short = first_of(recoveries, {"sr"});
  const auto on_long = first_of(recoveries, {"lr", "day", "dawn", "dusk"});
  if (on_short && on_long && !on_short->formula.empty() && on_short->formula != on_long->formula) {
    work.gap(fmt::format("{} recharges on a long rest; add the {} that a short rest gives by hand",
                         quote(resource.id.text), quote(on_short->formula)));
    on_short.reset();
  }
  const auto recovery = on_short ? on_short : on_long;
  resource.recharge = Period::never;
  if (!recovery) {
    return;
  }
  if (!recovery->formula.empty()) {
    const auto regain = evaluate_roll(recovery->formula, work.data);
    if (!regain || (regain->count == 0 && regain->plus < 1)) {
      work.gap(fmt::format("{} will not recharge: cannot work out how much from {}",
                           quote(resource.id.text), quote(recovery->formula)));
      return;
    }
    resource.regain = regain;
  }
  resource.recharge = on_short ? Period::short_rest : Period::long_rest;
}

void add_uses(Workings& work, const std::string& name, const Field& uses, const Effects& effects) {
  const std::string_view formula = uses["max"].text();
  const std::vector<Recovery> recoveries = recoveries_of(uses);
  const auto stored = evaluate(formula, work.data);
  if (!stored) {
    work.gap(fmt::format("{} is left out: cannot work out its most uses from {}", quote(name),
                         quote(formula)));
    return;
  }
  const int most = work.whole(work.changed("system.uses.max", *stored, effects), quote(name));
  // A rope has one use too. What is worth counting comes back, or has several.
  if (most < (first_of(recoveries, {"sr", "lr", "day", "dawn", "dusk"}) ? 1 : 2)) {
    return;
  }
  Resource resource{.id = Id(name), .max = most};
  resource.left = work.within(uses_left(uses, most), most, quote(name));
  set_recharge(work, resource, recoveries);
  work.actor.resources.push_back(std::move(resource));
}

void add_item(Workings& work, const Field& item) {
  const std::string name = slug(item["name"].text());
  add_uses(work, name, item["system.uses"], Effects::on_item(item));
  for (const Field& activity : item["system.activities"].entries()) {
    const std::string_view own = activity["name"].text();
    add_uses(work, own.empty() ? name : fmt::format("{}-{}", name, slug(own)), activity["uses"],
             {});
  }
}

/// One of the three counters at the top of a sheet.
void add_counter(Workings& work, const Field& counter) {
  const int most = counter["max"].whole().value_or(0);
  if (most == 0) {
    return;
  }
  const std::string_view label = counter["label"].text();
  Resource resource{.id = Id(slug(label.empty() ? counter.key() : label)), .max = most};
  resource.left = work.within(counter["value"].whole(-limits::number).value_or(0), most,
                              quote(resource.id.text));
  if (counter["sr"].flag()) {
    resource.recharge = Period::short_rest;
  } else if (!counter["lr"].flag()) {
    resource.recharge = Period::never;
  }
  work.actor.resources.push_back(std::move(resource));
}

/// Two wands of a kind become "wand" and "wand-2".
void number_namesakes(std::vector<Resource>& resources) {
  std::unordered_map<std::string, int> times_seen;
  for (Resource& resource : resources) {
    const Id plain = resource.id;
    while (!times_seen.emplace(resource.id.key, 1).second) {
      resource.id = Id(fmt::format("{}-{}", plain.text, ++times_seen[plain.key]));
    }
  }
}

}  // namespace

int uses_left(const Field& uses, int most) {
  if (const auto spent = uses["spent"].whole(-limits::number)) {
    return most - *spent;
  }
  // Version 3 stores what is left, and has no list of recoveries.
  const bool none_spent = uses["recovery"].is(json::Kind::array) || !uses["per"];
  return uses["value"].whole(-limits::number).value_or(none_spent ? most : 0);
}

void derive_uses(Workings& work) {
  for (const Field& counter : work.root["system.resources"].entries()) {
    add_counter(work, counter);
  }
  for (const Field& item : work.items) {
    if (supply_of(item).empty() && item["system.quantity"].whole() != 0) {
      add_item(work, item);
    }
  }
  number_namesakes(work.actor.resources);
}

}  // namespace rest::foundry
