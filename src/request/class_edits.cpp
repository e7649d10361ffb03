#include "request/class_edits.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "rules/bound_rules.hpp"

namespace rest {

void ClassEdits::check_name(const Edit& edit, const Id& name) {
  if (!rules_->classes.empty() &&
      is_new_id(edit, name, rules_->classes, std::span<const Entry>(), "class")) {
    numbers_->note(edit, fmt::format("the rules give nothing for the class {}", name.text));
  }
}

void ClassEdits::apply(const Edit& edit, const ClassLevels& change) {
  Character& character = party_->characters[edit.who];
  expect_not_own(edit, character, "classes");
  std::vector<ClassLevels>& classes = character.classes = character.class_levels();
  if (is_new_id(edit, change.id, classes, std::span<const Entry>(), "class")) {
    check_name(edit, change.id);
    classes.push_back({change.id});
  } else if (edit.op != Edit::Op::set && character.levels_in(change.id) == 0) {
    fail_edit(edit, "the sheet does not say how many levels are in this class; set them with =");
  }
  const auto entry = std::ranges::find(classes, change.id, &ClassLevels::id);
  const int base = edit.op == Edit::Op::set ? 0 : entry->levels;
  entry->levels = std::min(base + (edit.op == Edit::Op::subtract ? -change.levels : change.levels),
                           limits::number);
  if (entry->levels <= 0) {
    classes.erase(entry);
  }
  if (classes.empty()) {
    fail_edit(edit, "this would leave no class; give the new one first, or write class=NAME");
  }
  changes_[edit.who].classes = &edit;
}

void ClassEdits::class_changed(const Edit& edit) {
  Character& character = party_->characters[edit.who];
  character.classes.clear();
  for (const ClassLevels& each : character.class_levels()) {
    check_name(edit, each.id);
  }
  Changes& changes = changes_[edit.who];
  changes.name = &edit;
  changes.classes = nullptr;
}

void ClassEdits::sum_up(const Edit& edit, Character& character) {
  std::vector<ClassLevels>& classes = character.classes;
  const int remainder = character.level.value_or(0) - total_levels(classes);
  if (const auto untold = std::ranges::find(classes, 0, &ClassLevels::levels);
      untold != classes.end()) {
    if (remainder <= 0 || std::ranges::count(classes, 0, &ClassLevels::levels) > 1) {
      fail_edit(edit, fmt::format("give the levels in each class; add classes.{}=N",
                                  printable(untold->id.key)));
    }
    untold->levels = remainder;
  }
  character.class_name = joined_names(classes);
}

void ClassEdits::finish() {
  for (const auto& [who, changes] : std::exchange(changes_, {})) {
    Character& character = party_->characters[who];
    if (changes.classes != nullptr) {
      sum_up(*changes.classes, character);
    }
    const std::vector<ClassLevels> classes = character.class_levels();
    const int total = total_levels(classes);
    const bool told = std::ranges::count(classes, 0, &ClassLevels::levels) == 0;
    const Edit* const of_classes = changes.classes != nullptr ? changes.classes : changes.name;
    if (changes.level != nullptr && character.classes.size() > 1 && character.level != total) {
      fail_edit(*changes.level,
                fmt::format("{} has {} levels in {}; say which class changes, as in classes.{}+=1",
                            printable(character.id.text), total, printable(joined_names(classes)),
                            printable(classes.front().id.key)));
    }
    if (changes.level == nullptr && told && !classes.empty()) {
      numbers_->assign(*of_classes, {who, Field::level}, total);
    } else if (!told && classes.size() > 1 && rules_->reads_class_levels) {
      numbers_->note(changes.level != nullptr ? *changes.level : *of_classes,
                     fmt::format("the levels in each class are not known; give them, as in "
                                 "classes.{}=N",
                                 classes.front().id.key));
    }
    if (character.classes.size() == 1) {
      character.class_name = classes.front().id.text;
      character.classes.clear();
    }
  }
}

}  // namespace rest
