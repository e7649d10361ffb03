#include "party/sheet_fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "party/entry_hints.hpp"
#include "party/values.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

bool is_text(json::Value value) { return value.is(json::Kind::string); }

/// A hint if a value that is not read seems to name one of the rules' features.
std::string hidden_feature_hint(const BoundRules& rules, json::Value value) {
  const std::string all = fold(value.bytes());
  for (const Feature& feature : rules.features) {
    if (!feature.from &&
        (all.find(feature.id.key) != std::string::npos || near_miss(all, feature.id.key))) {
      return fmt::format(R"(it is not read; for the rules to see it, write a list such as ["{}"])",
                         printable(feature.id.text));
    }
  }
  return "";
}

}  // namespace

std::optional<std::vector<Id>> read_features(json::Value value, UnreadKeys& unread) {
  const BoundRules& rules = unread.rules();
  const auto is_known = [&](std::string_view name) {
    return find_key(rules.features, rules.feature_id(name).key).has_value();
  };
  // One text may well be prose, so it counts only if it is all names that the rules know.
  if (is_text(value) ? !std::ranges::all_of(split(value.text(), ','), is_known)
                     : !value.is(json::Kind::array) || !std::ranges::all_of(value, is_text)) {
    unread.add(value, hidden_feature_hint(rules, value));
    return std::nullopt;
  }
  std::vector<Id> features;
  for (const std::string& name : read_names(value)) {
    const Id& id = features.emplace_back(rules.feature_id(name));
    if (const std::string hint = feature_hint(rules, id); !hint.empty()) {
      unread.add(value, fmt::format("for {}, {}", quote(name), hint));
    }
  }
  return features;
}

std::optional<std::vector<ClassLevels>> read_classes(json::Value value, UnreadKeys& unread) {
  std::vector<ClassLevels> classes;
  const auto add = [&](json::Value member) {
    const ClassLevels one{Id(member.key()), parse_whole(member.text()).value_or(0)};
    const bool readable = one.levels > 0 && !one.id.key.empty() &&
                          classes.size() < limits::rule_entries && !find_key(classes, one.id.key);
    classes.push_back(one);
    return readable;
  };
  if (value.is(json::Kind::object) && std::ranges::all_of(value, add)) {
    return classes;
  }
  unread.add(value, unread.rules().reads_class_levels
                        ? R"(it is not read; give the levels in each, as in { "NAME": 3 })"
                        : "");
  return std::nullopt;
}

std::optional<int> read_track(const Track& track, json::Value value, UnreadKeys& unread) {
  const std::optional<int> number = value.is(json::Kind::boolean)
                                        ? std::optional(json::as_flag(value) ? 1 : 0)
                                        : parse_whole(value.text());
  if (number >= track.min && number <= track.max) {
    return number;
  }
  if (!track.lenient) {
    return json::as_whole(value, track.min, track.max);
  }
  unread.add(value, fmt::format("it is not read or changed; the rules want a number from {} to {}",
                                track.min, track.max));
  return std::nullopt;
}

std::optional<int> read_choice(const Parameter& track, json::Value value, UnreadKeys& unread) {
  const auto choice = parse_value(track, value.text());
  if (!choice) {
    unread.add(value, "it is not read; it " + explain_value(track, value.text()));
  }
  return choice;
}

void settle_classes(json::Value sheet, Character& character, UnreadKeys& unread) {
  const BoundRules& rules = unread.rules();
  if (character.classes.empty() && !rules.reads_class_levels && rules.classes.empty()) {
    return;
  }
  const std::vector<ClassLevels> classes = character.class_levels();
  const auto hint = [&](std::string text) {
    unread.add(*sheet.find(character.classes.empty() ? "class" : "classes"), std::move(text));
  };
  const int total = total_levels(classes);
  if (!character.classes.empty()) {
    character.class_name =
        character.class_name.empty() ? joined_names(classes) : character.class_name;
    character.level = character.level.value_or(total);
  }
  for (const ClassLevels& each : classes) {
    if (const std::string slip = class_hint(rules, each.id); !slip.empty()) {
      hint(fmt::format("for {}, {}", quote(each.id.text), slip));
    }
  }
  const auto untold = std::ranges::find(classes, 0, &ClassLevels::levels);
  if (classes.size() > 1 && untold != classes.end()) {
    hint(fmt::format("the levels in each class are not known; give them, as in classes.{}=N",
                     printable(untold->id.key)));
  } else if (!classes.empty() && character.level.value_or(total) != total) {
    hint(fmt::format("these levels add up to {}, which is not the character's level", total));
  }
}

}  // namespace rest
