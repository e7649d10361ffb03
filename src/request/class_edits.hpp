#pragma once

#include <map>
#include <vector>

#include "request/number_edits.hpp"

namespace rest {

/// Keeps each character's `class`, `level` and `classes` in step, whichever of them words change.
class ClassEdits {
 public:
  ClassEdits(const BoundRules& rules, Party& party, NumberEdits& numbers)
      : rules_(&rules), party_(&party), numbers_(&numbers) {}

  void apply(const Edit& edit, const ClassLevels& change);
  /// Must follow an edit to `class`.
  void class_changed(const Edit& edit);
  /// Must follow an edit to `level`.
  void level_changed(const Edit& edit) { changes_[edit.who].level = &edit; }

  /// Levels that do not add up throw `Fault::usage`.
  void finish();

 private:
  /// The last edit of each kind to one character.
  struct Changes {
    const Edit* name = nullptr;
    const Edit* level = nullptr;
    const Edit* classes = nullptr;
  };

  void check_name(const Edit& edit, const Id& name);
  static void sum_up(const Edit& edit, Character& character);

  const BoundRules* rules_;
  Party* party_;
  NumberEdits* numbers_;
  std::map<Index, Changes> changes_;
};

}  // namespace rest
