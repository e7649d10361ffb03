#include <fmt/format.h>

#include "import/foundry/actor.hpp"
#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

/// Nothing for a period of combat, such as a turn.
std::optional<Period> period_of(std::string_view name) {
  // What recharges on a roll in a fight also does so in any rest.
  if (name == "sr" || name == "recharge") {
    return Period::short_rest;
  }
  if (name == "lr") {
    return Period::long_rest;
  }
  const bool daily = name == "day" || name == "dawn" || name == "dusk";
  return daily ? std::optional(Period::dawn) : std::nullopt;
}

std::optional<Refill> refill_by(Actor& actor, const Id& pool, std::string_view formula) {
  if (formula.empty()) {
    return Refill();
  }
  const auto amount = evaluate_roll(formula, actor.data);
  if (!amount || (amount->count == 0 && amount->plus < 1)) {
    actor.warn(fmt::format("{} will not recharge: cannot work out how much from {}",
                           quote(pool.text), quote(formula)));
    return std::nullopt;
  }
  return Refill{Refill::Kind::amount, *amount};
}

/// Version 3 has one period. Charges come back daily, if there is a formula for how many.
Recharge old_recharge(Actor& actor, const Id& pool, const JsonField& uses) {
  const std::string_view per = uses["per"].text();
  const bool rolled = per == "charges" || per == "dawn" || per == "dusk";
  const std::string_view formula = rolled ? uses["recovery"].text() : "";
  Recharge recharge;
  if (const auto period = period_of(per == "charges" && !formula.empty() ? "day" : per)) {
    recharge[*period] = refill_by(actor, pool, formula);
  }
  return recharge;
}

Recharge recharge_of(Actor& actor, const Id& pool, const JsonField& uses) {
  if (!uses["recovery"].is(json::Kind::array)) {
    return old_recharge(actor, pool, uses);
  }
  Recharge recharge;
  for (const JsonField& entry : uses["recovery"].entries()) {
    const std::string_view name = entry["period"].text();
    const std::string_view type = entry["type"].text();
    const bool by_formula = type == "formula" && name != "recharge";
    if (const auto period = period_of(name); period && !recharge[*period]) {
      recharge[*period] = type == "loseAll"
                              ? Refill{Refill::Kind::empty}
                              : refill_by(actor, pool, by_formula ? entry["formula"].text() : "");
    }
  }
  // A long rest includes a short one.
  if (recharge[Period::long_rest] == recharge[Period::short_rest]) {
    recharge[Period::long_rest].reset();
  }
  return recharge;
}

/// Foundry's own items often have a plain long rest where a later feature of the class improves it.
ExternalSheet::Pool pool_of(const Resource& uses) {
  return {.resource = uses,
          .exact_recharge =
              uses.recharge != Recharge() && uses.recharge != Recharge(Period::long_rest)};
}

void read_uses(Actor& actor, const std::string& name, const JsonField& uses,
               const Effects& effects) {
  const std::string_view formula = uses["max"].text();
  const auto stored = evaluate(formula, actor.data);
  if (!stored) {
    actor.warn(fmt::format("{} is left out: cannot work out its most uses from {}", quote(name),
                           quote(formula)));
    return;
  }
  const int most =
      actor.to_int(actor.after_effects("system.uses.max", *stored, effects), quote(name));
  if (most > 0) {
    const Id id(name);
    add_uses(actor.sheet, pool_of({id, uses_left(uses, most), most, recharge_of(actor, id, uses)}));
  }
}

void add_item(Actor& actor, const JsonField& item) {
  std::vector<ExternalSheet::Pool>& pools = actor.sheet.pools;
  const std::string name = slug(item["name"].text());
  const std::size_t first = pools.size();
  read_uses(actor, name, item["system.uses"], Effects::on_item(item));
  const bool has_own = pools.size() > first;
  for (const JsonField& activity : item["system.activities"].entries()) {
    const std::string_view own = activity["name"].text();
    read_uses(actor, own.empty() ? name : fmt::format("{}-{}", name, slug(own)), activity["uses"],
              {});
  }
  // A feature may leave its one pool to an activity.
  if (has_own || pools.size() == first + 1) {
    pools[first].other_names.emplace_back(identifier_of(item));
  }
}

/// One of the three counters at the top of a sheet, or an NPC's legendary resistance.
void add_counter(Actor& actor, const JsonField& counter) {
  const int most = counter["max"].whole().value_or(0);
  const bool legendary = counter.key() == "legres";
  if (most == 0 || (actor.is_npc() && !legendary)) {
    return;
  }
  const std::string_view label = legendary ? "legendary-resistance" : counter["label"].text();
  Resource resource{.id = Id(slug(label.empty() ? counter.key() : label)), .max = most};
  const int left =
      legendary ? uses_left(counter, most) : counter["value"].whole(-limits::number).value_or(0);
  resource.left = clamp_left(actor.sheet, left, most, quote(resource.id.text));
  if (counter["sr"].flag()) {
    resource.recharge = Recharge(Period::short_rest);
  } else if (!counter["lr"].flag() && !legendary) {
    resource.recharge = Recharge();
  }
  actor.sheet.pools.push_back(pool_of(resource));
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
}

}  // namespace rest::importer::foundry
