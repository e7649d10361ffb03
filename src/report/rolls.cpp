#include "report/rolls.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <fmt/format.h>

#include "report/wording.hpp"
#include "rules/walk.hpp"

namespace rest::report {
namespace {

using Edge = Adjustment::Edge;

std::int64_t sum_of(std::int64_t rolled, std::span<const Modifier> modifiers) {
  for (const Modifier& modifier : modifiers) {
    rolled += modifier.by;
  }
  return rolled;
}

/// " + 2 CON = 8". A total that is not the sum, as from `max`, is not shown as one.
std::string modifiers_and_total(std::int64_t rolled, std::span<const Modifier> modifiers,
                                int total) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge == Edge::none) {
      text += fmt::format(" {} {}", modifier.by < 0 ? '-' : '+', std::abs(modifier.by));
      extend(text, " ", id_words(modifier.because));
    }
  }
  return text + (sum_of(rolled, modifiers) == total ? " = " : ", counts as ") +
         std::to_string(total);
}

/// " (advantage: lucky; disadvantage: darkness)".
std::string edges(std::span<const Modifier> modifiers) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge != Edge::none) {
      extend(text, "; ", modifier.edge == Edge::advantage ? "advantage: " : "disadvantage: ");
      text += id_words(modifier.because);
    }
  }
  return text.empty() ? text : " (" + text + ")";
}

bool refers_to(const Rules& rules, const Party& party, const Reference& target, Place place) {
  if (target.kind == Reference::Kind::stock || target.kind == Reference::Kind::gear) {
    return place.part == Part::item_count &&
           party.items_of(place.owner)[place.index].id.key == rules.items[target.index].id.key;
  }
  return target.kind == Reference::Kind::sheet && target.part == place.part &&
         target.index == place.index;
}

}  // namespace

std::string format_faces(std::span<const Face> faces, const char* separator) {
  std::string text;
  while (!faces.empty()) {
    std::string alike;
    std::size_t count = 0;
    for (; count < faces.size() && faces[count].sides == faces.front().sides; ++count) {
      extend(alike, ", ", std::to_string(faces[count].face));
    }
    extend(text, separator,
           fmt::format("{}d{} [{}]", count > 1 ? std::to_string(count) : "", faces.front().sides,
                       alike));
    faces = faces.subspan(count);
  }
  return text;
}

std::string format_roll(const Journal& journal, const event::Roll& roll) {
  const auto faces = roll.dice.of(journal.faces);
  const auto modifiers = roll.modifiers.of(journal.modifiers);
  std::int64_t rolled = 0;
  for (const Face& face : faces) {
    rolled += face.face;
  }
  return format_faces(faces, sum_of(rolled, modifiers) == roll.total ? " + " : " and ") +
         modifiers_and_total(rolled, modifiers, roll.total);
}

Text format_check(const Journal& journal, const event::Check& check) {
  const auto faces = check.dice.of(journal.faces);
  const auto modifiers = check.modifiers.of(journal.modifiers);
  const auto [low, high] = std::minmax({faces.front().face, faces.back().face});
  const int kept = check.edge == Edge::disadvantage ? low : high;
  const bool named_by_modifier =
      !check.save && std::ranges::count(modifiers, check.skill, &Modifier::because) > 0;
  Text text = fmt::format(
      "{}d{} [{}{}]{}",
      named_by_modifier ? "" : id_words(check.skill) + (check.save ? " save " : " "),
      faces.front().sides, kept, faces.size() > 1 ? fmt::format(", not {}", low + high - kept) : "",
      modifiers_and_total(kept, modifiers, check.total));
  if (check.dc) {
    text += fmt::format(" vs DC {}, ", *check.dc);
    text += check.success() ? Text("success", Role::good) : Text("failure", Role::bad);
  }
  return text + edges(modifiers);
}

bool changes_by_dice(const Rules& rules, const Party& party, const Scene& scene, Place place) {
  if (place.part == Part::resource_left) {
    const auto& regain = party.characters[place.owner].resources[place.index].regain;
    return regain && regain->count > 0;
  }
  bool rolled = false;
  bool fixed = false;
  const auto note = [&](const Effect& effect) {
    const auto* change = std::get_if<Effect::Change>(&effect.verb);
    if (change != nullptr && refers_to(rules, party, change->target, place)) {
      (change->amount.rolls ? rolled : fixed) = true;
    }
  };
  if (scene.activity != nullptr) {
    for_each_effect(scene.activity->block, note);
    for (const Activity::Option& option : scene.activity->options) {
      for_each_effect(option.block, note);
    }
  } else if (scene.step != nullptr) {
    for_each_effect(scene.step->block, note);
  }
  return rolled && !fixed;
}

}  // namespace rest::report
