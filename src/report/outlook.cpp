#include "report/outlook.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include <fmt/format.h>

#include "report/section.hpp"
#include "text/shell.hpp"
#include "text/unicode.hpp"

namespace rest::report {
namespace {

/// "blessed (from Bran): +1 on a check."
std::string words_of(const Reminder& reminder) {
  std::string words;
  if (const Condition* condition = reminder.condition) {
    std::string aside = reminder.text.find(condition->detail) == std::string::npos
                            ? printable(condition->detail)
                            : "";
    if (!condition->from.empty()) {
      extend(aside, ", ", "from " + printable(condition->from));
    }
    words = spoken(condition->id.text) + (aside.empty() ? "" : " (" + aside + ")");
  }
  extend(words, ": ", printable(reminder.text));
  return words;
}

void add_ability_damage(Section& section, const Wording& wording, Index who) {
  const Character& character = wording.party().characters[who];
  for (Index ability = 0; ability < ability_count; ++ability) {
    if (const int damage = character.ability_damage.at(ability); damage > 0 && !character.dead()) {
      section.add_figure("Ability damage", who,
                         fmt::format("{} {}", damage, ability_labels.at(ability)));
    }
  }
}

struct Holding {
  std::int64_t total = 0;
  /// "Mara 2", for each who carries some.
  std::string carried;
};

}  // namespace

void write_reminders(Page& page, const Wording& wording, std::string_view title,
                     std::span<const std::optional<int>> inputs) {
  Section section(wording);
  for (const Reminder& reminder : reminders(wording.rules(), wording.party(), inputs)) {
    if (reminder.who == nobody) {
      section.add_line("", capitalized(words_of(reminder)));
    } else if (reminder.condition == nullptr || reminder.condition->id.key != dead_condition) {
      section.add_remark(reminder.who, words_of(reminder));
    }
  }
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    add_ability_damage(section, wording, who);
  }
  section.write(page, title);
}

void write_hints(Page& page, const Result& result) {
  std::string words;
  const Request& request = result.plan.request;
  std::vector<bool> on_routine(result.after.characters.size());
  for (const Choice& choice : request.choices) {
    on_routine[choice.who] = on_routine[choice.who] || choice.origin == Choice::Origin::routine;
  }
  for (const Hint& hint : hit_dice_hints(result)) {
    const Character& character = result.after.characters[hint.who];
    const auto add = [&](const std::string& word) {
      extend(words, " ", shell_word(name_in_words(character) + ":" + word));
    };
    // Naming an activity sets the routine aside, so the routine must be named as well.
    if (on_routine[hint.who]) {
      std::ranges::for_each(
          character.routines[find_routine(character, *request.procedure).value()].words, add);
      on_routine[hint.who] = false;
    }
    add(hint.activity->id.text);
  }
  if (!words.empty()) {
    page.wrap(page.paint(Ink::strong, "To spend hit dice, add:") + " " + words);
  }
}

void write_supplies(Page& page, const Wording& wording, std::string_view label) {
  // Rules lie in one list, so the order of their addresses is that of the rule file.
  std::map<const ItemRule*, Holding> holdings;
  const auto count = [&](Index owner) {
    for (const Item& item : wording.party().items_of(owner)) {
      if (const ItemRule* supply = as_supply(wording.rules(), item)) {
        Holding& holding = holdings[supply];
        holding.total += item.count;
        if (owner != nobody && item.count > 0) {
          extend(holding.carried, ", ", fmt::format("{} {}", wording.name(owner), item.count));
        }
      }
    }
  };
  count(nobody);
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    count(who);
  }
  std::string text;
  for (const auto& [supply, holding] : holdings) {
    const std::string name = spoken(supply->id.text);
    extend(text, ", ",
           holding.total == 0 ? page.paint(Ink::wary, "no " + name)
                              : fmt::format("{} {}", name, holding.total));
    if (!holding.carried.empty()) {
      text += " (" + holding.carried + ")";
    }
  }
  if (!text.empty()) {
    page.wrap(page.paint(Ink::strong, label) + " " + text);
  }
}

}  // namespace rest::report
