#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

/// One way in which uses come back.
struct Recovery {
  std::string_view period;
  /// Empty for all of them.
  std::string_view formula;
};

std::vector<Recovery> recoveries_of(const JsonField& uses) {
  const JsonField recovery = uses["recovery"];
  std::vector<Recovery> found;
  if (recovery.is(json::Kind::array)) {
    for (const JsonField& entry : recovery.entries()) {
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

void set_recharge(Actor& actor, Resource& resource, const std::vector<Recovery>& recoveries) {
  auto on_short = first_of(recoveries, {"sr"});
  const auto on_long = first_of(recoveries, {"lr", "day", "dawn", "dusk"});
  if (on_short && on_long && !on_short->formula.empty() && on_short->formula != on_long->formula) {
    actor.warn(
        fmt::format("{} recharges on a long rest; add the {} that a short rest gives by hand",
                    quote(resource.id.text), quote(on_short->formula)));
    on_short.reset();
  }
  const auto recovery = on_short ? on_short : on_long;
  resource.recharge = Recharge();
  if (!recovery) {
    return;
  }
  if (!recovery->formula.empty()) {
    const auto regain = evaluate_roll(recovery->formula, actor.data);
    if (!regain || (regain->count == 0 && regain->plus < 1)) {
      actor.warn(fmt::format("{} will not recharge: cannot work out how much from {}",
                             quote(resource.id.text), quote(recovery->formula)));
      return;
    }
    resource.regain = regain;
  }
  resource.recharge = Recharge(on_short ? Period::short_rest : Period::long_rest);
}

void add_uses(Actor& actor, const std::string& name, const JsonField& uses,
              const Effects& effects) {
  const std::string_view formula = uses["max"].text();
  const std::vector<Recovery> recoveries = recoveries_of(uses);
  const auto stored = evaluate(formula, actor.data);
  if (!stored) {
    actor.warn(fmt::format("{} is left out: cannot work out its most uses from {}", quote(name),
                           quote(formula)));
    return;
  }
  const int most =
      actor.to_int(actor.after_effects("system.uses.max", *stored, effects), quote(name));
  // A rope has one use too. What is worth counting comes back, or has several.
  if (most < (first_of(recoveries, {"sr", "lr", "day", "dawn", "dusk"}) ? 1 : 2)) {
    return;
  }
  Resource resource{.id = Id(name), .max = most};
  resource.left = actor.clamp_left(uses_left(uses, most), most, quote(name));
  set_recharge(actor, resource, recoveries);
  actor.sheet.resources.push_back(std::move(resource));
}

void add_item(Actor& actor, const JsonField& item) {
  const std::string name = slug(item["name"].text());
  add_uses(actor, name, item["system.uses"], Effects::on_item(item));
  for (const JsonField& activity : item["system.activities"].entries()) {
    const std::string_view own = activity["name"].text();
    add_uses(actor, own.empty() ? name : fmt::format("{}-{}", name, slug(own)), activity["uses"],
             {});
  }
}

/// One of the three counters at the top of a sheet.
void add_counter(Actor& actor, const JsonField& counter) {
  const int most = counter["max"].whole().value_or(0);
  if (most == 0) {
    return;
  }
  const std::string_view label = counter["label"].text();
  Resource resource{.id = Id(slug(label.empty() ? counter.key() : label)), .max = most};
  resource.left = actor.clamp_left(counter["value"].whole(-limits::number).value_or(0), most,
                                   quote(resource.id.text));
  if (counter["sr"].flag()) {
    resource.recharge = Recharge(Period::short_rest);
  } else if (!counter["lr"].flag()) {
    resource.recharge = Recharge();
  }
  actor.sheet.resources.push_back(std::move(resource));
}

/// Two wands of a kind become "wand" and "wand-2".
void number_duplicates(std::vector<Resource>& resources) {
  std::unordered_map<std::string, int> times_seen;
  for (Resource& resource : resources) {
    const Id plain = resource.id;
    while (!times_seen.emplace(resource.id.key, 1).second) {
      resource.id = Id(fmt::format("{}-{}", plain.text, ++times_seen[plain.key]));
    }
  }
}

}  // namespace

int uses_left(const JsonField& uses, int most) {
  if (const auto spent = uses["spent"].whole(-limits::number)) {
    return most - *spent;
  }
  // Version 3 stores what is left, and has no list of recoveries.
  const bool none_spent = uses["recovery"].is(json::Kind::array) || !uses["per"];
  return uses["value"].whole(-limits::number).value_or(none_spent ? most : 0);
}

void derive_uses(Actor& actor) {
  for (const JsonField& counter : actor.root["system.resources"].entries()) {
    add_counter(actor, counter);
  }
  for (const JsonField& item : actor.items) {
    if (supply_of(item).empty() && item["system.quantity"].whole() != 0) {
      add_item(actor, item);
    }
  }
  number_duplicates(actor.sheet.resources);
}

}  // namespace rest::importer::foundry
