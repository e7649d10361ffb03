#pragma once

#include <string_view>

#include "party/keys.hpp"
#include "rules/bound_rules.hpp"
#include "text/json.hpp"

/// Whether a name or a value looks like one that `rest` reads. There is no list of synonyms: all
/// that is known comes from a key's name and shape, and from the names that the rules declare.
namespace rest {

/// Whether each word of `part` is in `whole`, give or take its ending: "exhaustion" is in
/// "exhaustionLevel", and "temp_hp" in "Temporary HP".
[[nodiscard]] bool has_words_of(std::string_view whole, std::string_view part);

/// Whether a name is a known one with one more word after it: "hit_dice_used".
[[nodiscard]] bool extends(std::string_view name, std::string_view known);

/// Whether the rules give this name to something that is kept under a key of this shape, as "dead"
/// is under conditions. Unless it must be `exact`, the name may have one word more.
[[nodiscard]] bool is_kept_in(const BoundRules& rules, Shape shape, std::string_view name,
                              bool exact);

/// Whether a value is of a type that a key of this shape can have.
[[nodiscard]] bool could_fill(Shape shape, json::Value value);

/// Whether a value is enough to tell that it belongs under this key.
[[nodiscard]] bool is_typical_of(const BoundRules& rules, const Key& key, json::Value value);

}  // namespace rest
