#include "import/foundry/actor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest::importer::foundry {
namespace {

void expect_character(json::Value document) {
  const JsonField root(document);
  const auto refuse = [&](Location where, std::string_view cause) {
    fail_at(where,
            fmt::format("{}; in Foundry, right-click a character and choose Export Data", cause));
  };
  if (!root["system"] && root["data"] && root["items"]) {
    refuse(root.where(), "this export is from before dnd5e 3, and must be made again");
  }
  for (const JsonField& game : {root["_stats.systemId"], root["flags.exportSource.system"]}) {
    if (game && game.text() != "dnd5e") {
      fail_at(game.where(), fmt::format("this actor is for {}, and only dnd5e can be imported",
                                        quote(game.text())));
    }
  }
  if (const JsonField type = root["type"]; type.text() != "character" && type.text() != "npc") {
    refuse(type.where(),
           fmt::format("this is of type {}, not a character or an NPC", quote(type.text())));
  }
}

/// Size, inspiration, and whatever may be a feature of the rules.
void derive_traits(Actor& actor) {
  constexpr std::array<std::string_view, sizes.size()> keys{"tiny", "sm",   "med",
                                                            "lg",   "huge", "grg"};
  const auto* const size = std::ranges::find(keys, actor.root["system.traits.size"].text());
  if (size != keys.end()) {
    actor.sheet.size = sizes.at(static_cast<std::size_t>(size - keys.begin()));
  }
  actor.sheet.inspiration = actor.root["system.attributes.inspiration"].flag();
  for (const JsonField& item : actor.items) {
    if (const std::string_view type = item["type"].text(); type == "feat" || type == "equipment") {
      add_trait(actor.sheet, identifier_of(item), is_active(item));
    }
  }
}

void warn_unreadable(Actor& actor, const Effects& effects) {
  for (const std::string_view name : effects.unreadable()) {
    actor.warn(fmt::format(
        "the effect {} has changes in an unknown layout, which are left out; check the numbers",
        quote(name)));
  }
}

/// Conditions and exhaustion, and a warning for each effect that cannot be read.
void derive_conditions(Actor& actor) {
  warn_unreadable(actor, actor.effects);
  for (const JsonField& item : actor.items) {
    warn_unreadable(actor, Effects::on_item(item));
  }
  // Foundry goes by the effect's level, and the stored number may lag behind it.
  int& exhaustion = actor.sheet.exhaustion;
  exhaustion = actor.root["system.attributes.exhaustion"].whole().value_or(0);
  std::set<std::string_view> statuses;
  for (const JsonField& effect : actor.effects.active()) {
    exhaustion = effect["flags.dnd5e.exhaustionLevel"].whole().value_or(exhaustion);
    for (const JsonField& status : effect["statuses"].entries()) {
      statuses.insert(status.text());
    }
  }
  if (statuses.erase("exhaustion") > 0) {
    exhaustion = std::max(exhaustion, 1);
  }
  actor.sheet.conditions.assign(statuses.begin(), statuses.end());
}

}  // namespace

double Actor::after_effects(std::string_view path, double number, const Effects& by) {
  for (const Change& change : by.changes_to(path)) {
    const auto amount = evaluate(change.value, data);
    const auto after = amount ? change.apply(number, *amount) : std::nullopt;
    if (after && std::abs(*after) <= limits::number) {
      number = *after;
    } else {
      warn(fmt::format("the effect {} is left out: cannot work out what {} does to {}",
                       quote(change.effect), quote(change.value), printable(path)));
    }
  }
  return number;
}

double Actor::bonus(std::string_view path) {
  const std::string_view formula = root[path].text();
  const auto number = evaluate(formula, data);
  if (!number) {
    warn(fmt::format("the bonus {} in {} is left out: it is not a fixed number", quote(formula),
                     printable(path)));
  }
  return after_effects(path, number.value_or(0));
}

bool is_export(const JsonField& root) {
  return root["system"] ? root["system"].is(json::Kind::object) && root["type"]
                        : root["data"] && root["items"];
}

ExternalSheet read_actor(json::Value document) {
  expect_character(document);
  Actor actor{JsonField(document)};
  actor.sheet.tool = "Foundry";
  read_name(actor.sheet, actor.root);
  derive_classes(actor);
  derive_scores(actor);
  derive_health(actor);
  derive_conditions(actor);
  derive_traits(actor);
  derive_training(actor);
  derive_slots(actor);
  derive_uses(actor);
  derive_gear(actor);
  return std::move(actor.sheet);
}

}  // namespace rest::importer::foundry
