#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "report/parts.hpp"
#include "report/pools.hpp"
#include "report/remarks.hpp"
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

/// "food d8"; empty for an item that is kept by count, or used up.
std::string usage_die_words(const Item& item) {
  return item.die && item.count > 0 ? fmt::format("{} d{}", id_words(item.id.text), *item.die) : "";
}

struct Holding {
  std::int64_t total = 0;
  /// "Mara 2", for each who carries some.
  std::string carried;
};

/// Rules lie in one list, so the order of their addresses is that of the rule file.
std::map<const ItemRule*, Holding> holdings_of(const Wording& wording, bool with_usage_dice) {
  std::map<const ItemRule*, Holding> holdings;
  const auto count = [&](Index owner) {
    for (const Item& item : wording.party().items_of(owner)) {
      if (const ItemRule* supply = as_supply(wording.rules(), item);
          supply != nullptr && (with_usage_dice || usage_die_words(item).empty())) {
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
  return holdings;
}

bool is_free(const BoundRules& rules, std::string_view word) {
  const auto activity = find_key(rules.activities, fold(word.substr(0, word.find('='))));
  return activity && rules.activities[*activity].free;
}

}  // namespace

void add_section(Document& document, std::string heading, const std::vector<Row>& rows) {
  if (!rows.empty()) {
    document.emplace_back(Heading{std::move(heading)});
    document.insert(document.end(), rows.begin(), rows.end());
  }
}

void add_resources(Document& document, const Wording& wording) {
  Remarks remarks;
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    const Character& character = wording.party().characters[who];
    std::string text = pool_words(character.resources);
    for (const Feature& feature : wording.rules().features) {
      if (std::ranges::count(character.features, feature.id) > 0) {
        extend(text, "; ", id_words(feature.id.text));
      }
    }
    for (Index list = 0; list < size_of(character.lists); ++list) {
      if (!character.lists[list].empty()) {
        extend(text, "; ",
               id_words(wording.rules().lists[list].id.text) + " " + listed(character.lists[list]));
      }
    }
    for (Index track = 0; track < size_of(character.word_tracks); ++track) {
      if (const std::optional<int> choice = character.word_tracks[track]) {
        extend(text, "; ", input_words(wording.rules().word_tracks[track], *choice));
      }
    }
    for (const Item& item : character.gear) {
      extend(text, "; ", usage_die_words(item));
    }
    if (!text.empty() && !character.dead() && !character.away()) {
      remarks.add(who, text);
    }
  }
  std::string shared;
  for (Index track = 0; track < size_of(wording.party().tracks); ++track) {
    extend(shared, ", ",
           fmt::format("{} {}", wording.label({the_party, Field::shared_track, track}),
                       wording.party().tracks[track]));
  }
  for (const Item& item : wording.party().stock) {
    extend(shared, ", ", usage_die_words(item));
  }
  if (!shared.empty()) {
    remarks.add(std::nullopt, "The party: " + shared);
  }
  add_section(document, "Resources", remarks.take_rows(wording));
}

std::vector<Reminder> all_reminders(const Wording& wording,
                                    std::span<const std::optional<int>> inputs) {
  std::vector<Reminder> all = reminders(wording.rules(), wording.party(), inputs);
  std::erase_if(all, [](const Reminder& reminder) {
    return reminder.condition != nullptr && reminder.condition->id.key == dead_condition;
  });
  for (Reminder& reminder : all) {
    reminder.text = words_of(reminder);
  }
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    const Character& character = wording.party().characters[who];
    for (Index ability = 0; ability < size_of(character.ability_damage); ++ability) {
      if (const int damage = character.ability_damage.at(ability);
          damage > 0 && !character.dead() && !character.away()) {
        all.push_back({.who = who,
                       .text = fmt::format("{} {} damage", damage,
                                           wording.rules().abilities[ability].label)});
      }
    }
  }
  return all;
}

std::vector<Row> reminder_rows(std::span<const Reminder> reminders, const Wording& wording) {
  Remarks remarks;
  for (const Reminder& reminder : reminders) {
    remarks.add(reminder.who == the_party ? std::nullopt : std::optional(reminder.who),
                reminder.text);
  }
  return remarks.take_rows(wording);
}

void add_hints(Document& document, const Result& result) {
  const Stage& stage = result.plan.request.stages.back();
  // Naming an activity sets aside the routine's free activities, and naming a task all of it.
  std::map<Index, bool> names_a_task;
  const std::vector<Hint> all = hints(result);
  for (const Hint& hint : all) {
    names_a_task[hint.who] |= !hint.activity->free;
  }
  std::map<Index, std::vector<std::string>> words_for;
  for (const Choice& choice : stage.choices) {
    const auto named = names_a_task.find(choice.who);
    if (named == names_a_task.end() || choice.origin != Choice::Origin::routine ||
        (!named->second && !choice.activity->free)) {
      continue;
    }
    const Character& character = result.after.characters[choice.who];
    auto& words = words_for[choice.who] =
        character.routines[find_routine(character, *stage.procedure).value()].words;
    std::erase_if(words, [&](const std::string& word) {
      return !named->second && !is_free(*result.plan.rules, word);
    });
  }
  for (const Hint& hint : all) {
    words_for[hint.who].push_back(hint.activity->id.text);
  }
  std::string line;
  for (const auto& [who, words] : words_for) {
    std::string subject = name_in_words(result.after.characters[who]) + ":";
    for (const std::string& word : words) {
      extend(line, " ", shell_word(std::exchange(subject, "") + word));
    }
  }
  if (!line.empty()) {
    document.emplace_back(Row{{"Would have helped", Role::strong}, code(line), false});
  }
}

void add_supplies(Document& document, const Wording& wording) {
  Text text;
  for (const auto& [supply, holding] : holdings_of(wording, /*with_usage_dice=*/false)) {
    const std::string name = id_words(supply->id.text);
    extend(text, ", ",
           holding.total == 0 ? Text("no " + name, Role::warning)
                              : fmt::format("{} {}", name, holding.total));
    text += holding.carried.empty() ? "" : " (" + holding.carried + ")";
  }
  if (!text.empty()) {
    document.emplace_back(Row{{"Supplies", Role::strong}, text, false});
  }
}

void add_supplies_used(Document& document, const Wording& wording, const Summary& summary,
                       bool dated) {
  std::map<const ItemRule*, Holding> holdings = holdings_of(wording, /*with_usage_dice=*/true);
  Text text;
  for (const auto& [supply, flow] : summary.supplies()) {
    const std::int64_t now = holdings[supply].total;
    const std::int64_t before = now - flow.change;
    std::string entry = id_words(supply->id.text);
    entry += before == now ? fmt::format(" {}", now) : fmt::format(" {} → {}", before, now);
    entry += dated && now == 0 ? fmt::format(" on day {}", flow.last_day) : "";
    extend(text, ", ", {entry, now == 0 ? Role::warning : Role::plain});
  }
  if (!text.empty()) {
    document.emplace_back(Row{{"Supplies", Role::strong}, text, false});
  }
}

void add_party_tracks(Document& document, const Wording& wording, const Party& before) {
  std::string text;
  for (Index track = 0; track < size_of(before.tracks); ++track) {
    const FieldRef ref{the_party, Field::shared_track, track};
    if (const int now = wording.party().tracks[track]; now != before.tracks[track]) {
      extend(text, ", ", fmt::format("{} {} → {}", wording.label(ref), before.tracks[track], now));
    }
  }
  if (!text.empty()) {
    document.emplace_back(Row{{"The party", Role::strong}, text, false});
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
