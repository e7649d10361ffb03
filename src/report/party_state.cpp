#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "report/grouped_rows.hpp"
#include "report/parts.hpp"
#include "text/shell.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::report {
namespace {

/// "blessed (from Bran): +1 on a check."
std::string words_of(const Reminder& reminder) {
  std::string words;
  if (const Condition* condition = reminder.condition) {
    std::string aside =
        reminder.text.find(condition->detail) == std::string::npos ? condition->detail : "";
    if (!condition->from.empty()) {
      extend(aside, ", ", "from " + condition->from);
    }
    words = id_words(condition->id.text) + (aside.empty() ? "" : " (" + aside + ")");
  }
  extend(words, ": ", reminder.text);
  return words;
}

void add_ability_damage(GroupedRows& rows, const Wording& wording, Index who) {
  const Character& character = wording.party().characters[who];
  for (Index ability = 0; ability < ability_count; ++ability) {
    if (const int damage = character.ability_damage.at(ability); damage > 0 && !character.dead()) {
      rows.add_figure("Ability damage", who,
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

void add_resources(Document& document, const Wording& wording) {
  GroupedRows rows(wording);
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    const Character& character = wording.party().characters[who];
    std::string text;
    for (const Resource& resource : character.resources) {
      extend(text, ", ",
             fmt::format("{} {}/{}", id_words(resource.id.text), resource.left, resource.max));
    }
    for (Index list = 0; list < size_of(character.lists); ++list) {
      if (!character.lists[list].empty()) {
        extend(text, "; ",
               id_words(wording.rules().lists[list].id.text) + " " + listed(character.lists[list]));
      }
    }
    if (!text.empty() && !character.dead()) {
      rows.add_remark(who, text);
    }
  }
  rows.write(document, "Resources");
}

void add_reminders(Document& document, const Wording& wording, std::string title,
                   std::span<const std::optional<int>> inputs) {
  GroupedRows rows(wording);
  for (const Reminder& reminder : reminders(wording.rules(), wording.party(), inputs)) {
    if (reminder.who == the_party) {
      rows.add_row("", capitalized(words_of(reminder)));
    } else if (reminder.condition == nullptr || reminder.condition->id.key != dead_condition) {
      rows.add_remark(reminder.who, words_of(reminder));
    }
  }
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    add_ability_damage(rows, wording, who);
  }
  rows.write(document, std::move(title));
}

void add_hints(Document& document, const Result& result) {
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
    document.emplace_back(Line{Text("To spend hit dice, add:", Role::strong) + " " + code(words)});
  }
}

void add_supplies(Document& document, const Wording& wording, std::string label) {
  // Rules lie in one list, so the order of their addresses is that of the rule file.
  std::map<const ItemRule*, Holding> holdings;
  const auto count = [&](Index owner) {
    for (const Item& item : wording.party().items_of(owner)) {
      if (const ItemRule* supply = as_supply(wording.rules(), item)) {
        Holding& holding = holdings[supply];
        holding.total += item.count;
        if (owner != the_party && item.count > 0) {
          extend(holding.carried, ", ", fmt::format("{} {}", wording.name(owner), item.count));
        }
      }
    }
  };
  count(the_party);
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    count(who);
  }
  Text text;
  for (const auto& [supply, holding] : holdings) {
    const std::string name = id_words(supply->id.text);
    extend(text, ", ",
           holding.total == 0 ? Text("no " + name, Role::warning)
                              : fmt::format("{} {}", name, holding.total));
    if (!holding.carried.empty()) {
      text += " (" + holding.carried + ")";
    }
  }
  if (!text.empty()) {
    document.emplace_back(Line{Text(std::move(label), Role::strong) + " " + text});
  }
}

void add_doubtful_keys(Document& document, const Party& party) {
  // By field and hint, and whether it is the party's: a mistake on many sheets takes one row.
  OrderedMap<std::tuple<std::string, std::string, bool>, Names> owners;
  for (const Unread& key : party.unread) {
    if (!key.hint.empty()) {
      owners[{key.field, key.hint, key.who.empty()}].emplace_back(key.who);
    }
  }
  if (owners.begin() == owners.end()) {
    return;
  }
  document.insert(document.end(), {Gap{}, Line{Text("Not read as meant?", Role::warning) +
                                               " What is your own can go under \"notes\"."}});
  for (const auto& [key, names] : owners) {
    const auto& [field, hint, of_party] = key;
    document.emplace_back(
        Row{quote(field) + (of_party ? "" : " of " + list_of(names, "and")), hint});
  }
}

void add_own_keys(Document& document, const Party& party) {
  Names fields;
  for (const Unread& key : party.unread) {
    if (key.hint.empty() && std::ranges::count(fields, key.field) == 0) {
      fields.emplace_back(key.field);
    }
  }
  if (!fields.empty()) {
    document.insert(document.end(), {Gap{}, Line{"Kept but not read: " + list_of(fields, "and")}});
  }
}

}  // namespace rest::report
