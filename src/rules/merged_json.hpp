#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/parser.hpp"
#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "text/json.hpp"

namespace rest {

using Keys = std::span<const std::string_view>;

/// A rule file's JSON, with the files that extend it laid over it. Each value still knows the
/// file and line that it came from.
struct MergedJson {
  json::Value value;
  /// Folded. Once a misspelt key is reported it becomes the one meant, so no other error follows.
  mutable std::string key;
  /// Of an object or an array.
  std::vector<MergedJson> members;

  /// The member with a key of the rule language, such as "most_tasks".
  [[nodiscard]] const MergedJson* find(std::string_view name) const;
  /// The same, but a missing one throws.
  [[nodiscard]] const MergedJson& require(std::string_view name) const;
  /// The members of the object under a key, if there is one. Anything else there throws.
  [[nodiscard]] std::span<const MergedJson> entries(std::string_view name) const;
  /// A list's elements, or any other value as a list of one.
  [[nodiscard]] std::span<const MergedJson> one_or_many() const;

  /// A string, as the id of something.
  [[nodiscard]] Id id() const;
  [[nodiscard]] Id key_id() const;
  /// A string, a number or a boolean, as the text of a formula or a sentence.
  [[nodiscard]] Excerpt excerpt() const;
  [[nodiscard]] Excerpt key_excerpt() const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  /// Which of the names this string is. Anything else throws.
  [[nodiscard]] std::size_t pick(Keys names) const;
  /// The same, but anything else is reported, and gives the likely one if there is one.
  [[nodiscard]] std::optional<std::size_t> guess(Keys names, Diagnostics& diagnostics) const;
};

[[nodiscard]] MergedJson to_merged_json(json::Value value, Diagnostics& diagnostics);

/// Objects merge, `null` removes, and anything else replaces. `depth` is 0 for a whole file.
void overlay(MergedJson& base, MergedJson over, Diagnostics& diagnostics, int depth = 0);

/// Reports each key of an object that is not "text", "ruling" or in one of the lists.
void check_keys(const MergedJson& object, std::initializer_list<Keys> known,
                Diagnostics& diagnostics);

/// Reports `key` if the object lacks `other`, without which it would do nothing.
void check_beside(const MergedJson& object, std::string_view key, std::string_view other,
                  Diagnostics& diagnostics);

/// What an object's "show" says.
[[nodiscard]] Prominence prominence_of(const MergedJson& object);

/// The id, place, text and ruling that every entry has.
[[nodiscard]] Entry entry_of(const MergedJson& node, Diagnostics& diagnostics);

}  // namespace rest
