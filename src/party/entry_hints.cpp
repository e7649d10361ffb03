#include "party/entry_hints.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "party/similarity.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// A hint if the rules do not declare this id, but one that it could be taken for.
template <class Declared>
std::string lookalike_hint(const Id& id, const Declared& declared) {
  if (find_key(declared, id.key)) {
    return "";
  }
  const auto like = std::ranges::find_if(declared, [&](const Entry& known) {
    return near_miss(id.key, known.id.key) ||
           (id.key.starts_with(known.id.key) && extends(id.text, known.id.text));
  });
  return like == declared.end() ? "" : fmt::format("did you mean {}?", printable(like->id.text));
}

std::string track_hint(const Track& track) {
  return fmt::format("the rules go by the character's own number {}", printable(track.id.text));
}

}  // namespace

std::string entry_hint(const BoundRules& rules, const Item& item, const std::vector<Item>& items) {
  const auto like = std::ranges::find_if(rules.items, [&](const ItemRule& rule) {
    return rule.supply && item.id.key.find(rule.id.key) != std::string::npos &&
           !find_key(items, rule.id.key) && !find_key(rules.items, item.id.key) &&
           has_words_of(item.id.text, rule.id.text);
  });
  return like == rules.items.end() ? "" : "it does not count as " + printable(like->id.text);
}

std::string entry_hint(const BoundRules& rules, const Skill& skill) {
  return lookalike_hint(skill.id, rules.skills);
}

std::string feature_hint(const BoundRules& rules, const Id& feature) {
  return lookalike_hint(feature, rules.features);
}

std::string class_hint(const BoundRules& rules, const Id& name) {
  return lookalike_hint(name, rules.classes);
}

std::string entry_hint(const BoundRules& rules, const Resource& resource) {
  if (const auto track = find_key(rules.tracks, resource.id.key)) {
    return track_hint(rules.tracks[*track]);
  }
  if (resource.id.key == "hitdice") {
    return "the rules go by the character's own hit_dice";
  }
  const auto item = find_key(rules.items, rules.item_id(resource.id.text).key);
  return item && rules.items[*item].supply ? "a supply belongs in gear" : "";
}

std::string entry_hint(const BoundRules& rules, const Condition& condition) {
  if (find_key(rules.conditions, condition.id.key)) {
    return "";
  }
  for (const Track& track : rules.tracks) {
    if (has_words_of(condition.id.text, track.id.text)) {
      return track_hint(track);
    }
  }
  return lookalike_hint(condition.id, rules.conditions);
}

std::string entry_hint(const BoundRules& rules, const Routine& routine) {
  return rules.find_procedure(routine.id.key) != nullptr
             ? ""
             : "the procedures are " + list_of(names_of(rules.procedures), "and");
}

}  // namespace rest
