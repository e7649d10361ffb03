#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/fields.hpp"
#include "party/unread.hpp"
#include "text/json.hpp"

/// Reads each type of value that has no fields of its own. Mistakes throw `Fault::invalid_file`.
namespace rest {

/// A number in the field's notation, within its limits.
[[nodiscard]] int read_number(const FieldSpec& spec, json::Value value);
[[nodiscard]] std::string_view read_text(const FieldSpec& spec, json::Value value);
[[nodiscard]] DiceRoll read_dice_roll(json::Value value);
/// Nothing unless each is an object with a count and a time.
[[nodiscard]] std::optional<std::vector<Batch>> parse_batches(json::Value value);
[[nodiscard]] std::string batches_json(std::span<const Batch> batches);
/// A list of texts, or one alone.
[[nodiscard]] std::vector<std::string> read_texts(json::Value value);
/// A list of texts, or one text with commas.
[[nodiscard]] std::vector<std::string> read_names(json::Value value);

/// A number for each ability in an object, by its `ability_keys`.
[[nodiscard]] PerAbility<std::optional<int>> read_per_ability(const FieldSpec& spec,
                                                              json::Value object,
                                                              std::span<const Key> keys,
                                                              UnreadKeys& unread);
/// A value or none for each of the rules' inputs.
[[nodiscard]] std::vector<std::optional<int>> read_setting(json::Value object, UnreadKeys& unread);

/// Whether a number has a sign, as "+3" and "-1" do. An ability with one is a modifier.
[[nodiscard]] bool is_signed(std::string_view number);

/// The most ordinary score, from 0 to 30, that has this modifier; nothing if none has.
[[nodiscard]] std::optional<int> score_for_modifier(const BoundRules& rules,
                                                    std::string_view modifier);

}  // namespace rest
