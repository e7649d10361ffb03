#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include "rest/events.hpp"
#include "rest/field_ref.hpp"
#include "rest/request.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {

/// Throws `Fault::usage`, naming the edit's word.
[[noreturn]] void fail_edit(const Edit& edit, std::string_view cause);

/// Throws `Fault::usage` if the sheet uses the key for something else.
void expect_not_own(const Edit& edit, const Character& character, std::string_view key);

/// Whether an id is in neither list. A near miss of one that is throws `Fault::usage`.
template <class First, class Second>
bool is_new_id(const Edit& edit, const Id& id, const First& first, const Second& second,
               std::string_view what) {
  if (find_key(first, id.key) || find_key(second, id.key)) {
    return false;
  }
  const auto refuse_near_miss = [&](const auto& known) {
    if (near_miss(id.key, known.id.key)) {
      fail_edit(edit, fmt::format("unknown {} {}; did you mean {}?", what, quote(id.text),
                                  quote(known.id.text)));
    }
  };
  std::ranges::for_each(first, refuse_near_miss);
  std::ranges::for_each(second, refuse_near_miss);
  return true;
}

/// Finds the entries of a list by key, while edits add to its end.
class EntryIndex {
 public:
  explicit EntryIndex(Index size) : size_at_first_(size) {}

  template <class Entry>
  std::optional<Index> find(const std::vector<Entry>& list, const Id& id) {
    for (; indexed_ < size_of(list); ++indexed_) {
      positions_.emplace(list[indexed_].id.key, indexed_);
    }
    const auto found = positions_.find(id.key);
    return found != positions_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// The entries from before the edits. Only those tell a slip from a new id.
  template <class Entry>
  [[nodiscard]] std::span<const Entry> older(const std::vector<Entry>& list) const {
    return std::span(list).first(size_at_first_);
  }

 private:
  Index size_at_first_;
  Index indexed_ = 0;
  std::unordered_map<std::string, Index> positions_;
};

/// Edits to numbers. Their limits depend on each other, so they are applied once, at the end.
class NumberEdits {
 public:
  NumberEdits(const BoundRules& rules, Party& party, Journal& journal)
      : rules_(&rules), party_(&party), journal_(&journal) {}

  void apply(const Edit& edit, const Edit::Number& number);
  void apply(const Edit& edit, const WrittenHitDice& dice);
  /// Sets a number that follows from an edit to something else.
  void assign(const Edit& cause, FieldRef ref, int value);
  /// Finds the item. One that is missing is added if `add` is set.
  std::optional<Index> item(const Edit& edit, const Id& id, bool add);
  /// Finds the resource, and adds one that is missing.
  Index resource(const Edit& edit, const Id& id);
  void note(const Edit& edit, std::string text);
  /// Says that an edit found no such thing to remove, unless it is an edit to all.
  void note_absent(const Edit& edit, std::string_view what);

  /// Brings the numbers edited so far within their limits.
  void apply_limits();
  /// Applies the limits and records each change.
  void finish();

 private:
  struct EditedNumber {
    FieldRef ref;
    std::optional<int> from;
    /// The edit that set it outright, unless a later one added to it.
    const Edit* set_by = nullptr;
  };

  /// `field` tells an owner's lists apart.
  template <class Entry>
  EntryIndex& index_of(Index owner, Field field, const std::vector<Entry>& list) {
    return indexes_.try_emplace({owner, field}, size_of(list)).first->second;
  }
  /// Whether neither the rules nor the owner's list has the id. A near miss throws `Fault::usage`.
  template <class Rule, class Entry>
  bool is_new_entry(const Edit& edit, const Id& id, const std::vector<Rule>& known, Field field,
                    const std::vector<Entry>& list, std::string_view what);
  std::optional<FieldRef> place_of(const Edit& edit, const Edit::Number& number);
  std::optional<Index> skill(const Edit& edit, const Id& id);
  std::optional<Index> condition(const Edit& edit, const Edit::Number& number);
  std::optional<Index> pool(const Edit& edit, const Edit::Number& number);
  std::optional<Index> hit_die(const Edit& edit, const Edit::Number& number);
  void note_new(const Edit& edit, const Id& id, std::string_view what);
  void change(const Edit& edit, FieldRef ref, Edit::Op op, int value);
  /// Remembers what a number was before any edit, and has `finish` limit it.
  EditedNumber& mark_edited(FieldRef ref);
  [[nodiscard]] bool is_edited(FieldRef ref) const;
  /// Hit dice that are given by size alone stay at one for each level.
  void follow_level(const Edit& edit);
  /// Counted dice that matched the old level match the new one, unless words say otherwise.
  void keep_a_die_for_each_level(const EditedNumber& level);
  void limit(const EditedNumber& edited);
  [[nodiscard]] std::string explain_excess(const EditedNumber& edited, int value, int most) const;
  [[nodiscard]] std::pair<int, int> range_of(FieldRef ref) const;

  const BoundRules* rules_;
  Party* party_;
  Journal* journal_;
  std::vector<EditedNumber> edited_;
  /// The maximum of each resource that an edit added, and that edit.
  std::vector<std::pair<FieldRef, const Edit*>> new_pools_;
  std::map<std::pair<Index, Field>, EntryIndex> indexes_;
  /// In `edited_`.
  std::map<FieldRef, Index> positions_;
};

}  // namespace rest
