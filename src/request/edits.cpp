#include "request/edits.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "request/class_edits.hpp"
#include "request/number_edits.hpp"
#include "request/routines.hpp"
#include "request/sheet_builder.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Texts = std::vector<std::string>;

Texts one_or_none(std::string_view text) {
  return text.empty() ? Texts() : Texts{std::string(text)};
}

/// By the key of a character's old name: the new name, or an empty one if they have left.
using NewNames = std::map<std::string, std::string>;

void update_routines(const BoundRules& rules, Party& party, const NewNames& names,
                     Journal& journal) {
  const auto new_name = [&](std::string_view old) {
    const auto found = names.find(fold(old));
    return found == names.end() ? std::nullopt : std::optional(found->second);
  };
  for (Index who = 0; who < size_of(party.characters) && !names.empty(); ++who) {
    for (Routine& routine : party.characters[who].routines) {
      const Texts before = std::exchange(routine.words, {});
      for (const std::string& word : before) {
        if (auto changed = change_names(rules, word, new_name)) {
          routine.words.push_back(*std::move(changed));
        }
      }
      record_rewrite(journal, who, {"routine." + routine.id.text, before, routine.words, true});
    }
  }
}

/// `all:` skips the dead, and those who are away unless it calls them back.
bool all_reaches(const Character& character, const Edit& edit) {
  const auto* const number = std::get_if<Edit::Number>(&edit.what);
  const bool about_away =
      number != nullptr && number->field == Field::condition && number->id.key == away_condition;
  return !character.dead() && (about_away || !character.away());
}

class Editor {
 public:
  Editor(const BoundRules& rules, Party& party, Journal& journal)
      : rules_(&rules),
        party_(&party),
        journal_(&journal),
        numbers_(rules, party, journal),
        classes_(rules, party, numbers_) {}

  void apply_all(std::span<const Edit> edits, Granting granting) {
    SheetBuilder builder(*rules_, *party_, *journal_, numbers_,
                         granting == Granting::yes ? edits : std::span<const Edit>());
    const auto apply_those = [&](bool before_building) {
      for (const Edit& edit : edits) {
        if (builder.waits_for(edit) == before_building &&
            (!edit.for_all || all_reaches(party_->characters[edit.who], edit))) {
          std::visit([&](const auto& what) { this->apply(edit, what); }, edit.what);
        }
      }
    };
    apply_those(/*before_building=*/true);
    classes_.finish();
    builder.build();
    apply_those(/*before_building=*/false);
    numbers_.finish();
    // Last, since all the words of a call use the names from before it.
    NewNames names;
    for (const auto& [who, key] : old_keys_) {
      names.emplace(key, party_->characters[who].id.text);
    }
    update_routines(*rules_, *party_, names, *journal_);
  }

 private:
  void record(Index who, std::string field, Texts from, Texts to, bool list = false) {
    record_rewrite(*journal_, who, {std::move(field), std::move(from), std::move(to), list});
  }

  void apply(const Edit& edit, const Edit::Number& number) {
    numbers_.apply(edit, number);
    if (number.field == Field::level) {
      classes_.level_changed(edit);
    }
    if (number.field == Field::condition && number.value > 0) {
      Character& character = party_->characters[edit.who];
      Condition& condition = character.conditions[condition_entry(character, number.id)];
      condition.until_night.reset();
      const std::optional<Duration> old = std::exchange(condition.lasts, number.lasts);
      record(edit.who, condition.id.text + ".lasts", one_or_none(to_text(old)),
             one_or_none(to_text(number.lasts)));
    }
  }

  void apply(const Edit& edit, const WrittenHitDice& dice) { numbers_.apply(edit, dice); }

  void apply(const Edit& edit, const Edit::Text& text) {
    const auto path_of = [&](Field field, Index index) {
      return field_name(*rules_, *party_, {edit.who, field, index}) + ".";
    };
    if (text.spec->is_of<Party>()) {
      assign(edit, text, *party_);
    } else if (text.spec->is_of<Item>()) {
      if (const auto item =
              numbers_.item(edit, text.id, !std::get<std::string>(text.value).empty())) {
        assign(edit, text, party_->items_of(edit.who)[*item], path_of(Field::item_count, *item));
      }
    } else if (Character& character = party_->characters[edit.who]; text.spec->is_of<Character>()) {
      assign(edit, text, character);
      if (text.spec->name.text() == "class") {
        classes_.class_changed(edit);
      }
    } else if (!edit.for_all || find_key(character.resources, text.id.key)) {
      const Index pool = numbers_.resource(edit, text.id);
      assign(edit, text, character.resources[pool], path_of(Field::resource_left, pool));
    }
  }

  /// `path` leads from the character or the party to the record.
  template <class Record>
  void assign(const Edit& edit, const Edit::Text& text, Record& target, std::string path = "") {
    path += text.spec->name.text();
    const auto assign_member = [&]<class T>([[maybe_unused]] T& member) {
      if constexpr (std::same_as<T, Id>) {
        rename(edit, Id(std::get<std::string>(text.value)));
      } else if constexpr (WrittenAsText<T>) {
        const T old = std::exchange(member, std::get<T>(text.value));
        record(edit.who, path, one_or_none(to_text(old)), one_or_none(to_text(member)));
      }
    };
    visit_field(*text.spec, assign_member, target);
  }

  void rename(const Edit& edit, const Id& name) {
    if (const auto problem = name_problem(name)) {
      fail_edit(edit, *problem);
    }
    if (find_key(party_->characters, name.key).value_or(edit.who) != edit.who) {
      fail_edit(edit, fmt::format("someone else is called {}", quote(name.text)));
    }
    const Id old = std::exchange(party_->characters[edit.who].id, name);
    old_keys_.emplace(edit.who, old.key);
    record(edit.who, "name", {old.text}, {name.text});
  }

  void apply(const Edit& edit, const Edit::List& list) {
    Character& character = party_->characters[edit.who];
    const auto change = [&](const std::string& field, Texts& texts) {
      Texts before = texts;
      change_list(texts, edit.op, list.values);
      for (const std::string& value : list.values) {
        if (edit.op == Edit::Op::subtract && std::ranges::count(before, fold(value), fold) == 0) {
          numbers_.note_absent(edit, fmt::format("{} in {}", value, field));
        }
      }
      record(edit.who, field, std::move(before), texts, true);
    };
    if (list.spec->has(field_flag::named_by_rules)) {
      change(rules_->lists[list.index].id.text, character.lists[list.index]);
    } else if (list.spec->shape == Shape::routines) {
      const auto found = find_routine(character, *rules_->find_procedure(list.id.key));
      Routine added{list.id};
      Routine& routine = found ? character.routines[*found] : added;
      change("routine." + routine.id.text, routine.words);
      if (!added.words.empty()) {
        character.routines.push_back(std::move(added));
      }
    } else {
      auto& ids = character.*std::get<std::vector<Id> Character::*>(list.spec->member);
      const bool features = list.spec->shape == Shape::features;
      expect_not_own(edit, character, list.spec->name.text());
      for (const std::string& name : edit.op == Edit::Op::subtract ? Texts() : list.values) {
        if (!features) {
          is_new_id(edit, rules_->training_id(name), rules_->skills, rules_->items,
                    "skill or tool");
        } else if (is_new_id(edit, rules_->feature_id(name), rules_->features,
                             std::span<const Entry>(), "feature")) {
          numbers_.note(edit, fmt::format("the rules have no feature {}, so it does nothing{}",
                                          name, did_you_mean(name, names_of(rules_->features))));
        }
      }
      Texts names(ids.size());
      std::ranges::transform(ids, names.begin(), &Id::text);
      change(std::string(list.spec->name.text()), names);
      ids.resize(names.size());
      std::ranges::transform(names, ids.begin(), [&](const std::string& name) {
        return features ? rules_->feature_id(name) : rules_->training_id(name);
      });
    }
  }

  void apply(const Edit& edit, const Edit::Setting& setting) {
    const bool shared = edit.who == the_party;
    const Parameter& parameter = (shared ? rules_->inputs : rules_->word_tracks)[setting.input];
    if (!shared) {
      expect_not_own(edit, party_->characters[edit.who], parameter.id.text);
    }
    auto& values = shared ? party_->setting : party_->characters[edit.who].word_tracks;
    const auto text = [&](std::optional<int> value) {
      return one_or_none(value ? format_value(parameter, *value) : "");
    };
    record(edit.who, (shared ? "setting." : "") + parameter.id.text,
           text(std::exchange(values[setting.input], setting.value)), text(setting.value));
  }

  void apply(const Edit& edit, const ClassLevels& change) {
    const auto texts = [&] {
      Texts all;
      for (const auto& [id, levels] : party_->characters[edit.who].class_levels()) {
        all.push_back(levels > 0 ? fmt::format("{} {}", id.text, levels) : id.text);
      }
      return all;
    };
    Texts before = texts();
    classes_.apply(edit, change);
    record(edit.who, "classes", std::move(before), texts(), true);
  }

  const BoundRules* rules_;
  Party* party_;
  Journal* journal_;
  NumberEdits numbers_;
  ClassEdits classes_;
  /// The key that each renamed character had before the first edit.
  std::map<Index, std::string> old_keys_;
};

}  // namespace

void record_rewrite(Journal& journal, Index who, Rewriting rewriting) {
  if (rewriting.from != rewriting.to) {
    journal.rewritings.push_back(std::move(rewriting));
    journal.events.push_back({.who = who, .what = event::Rewrite{size_of(journal.rewritings) - 1}});
  }
}

void change_list(std::vector<std::string>& list, Edit::Op op,
                 const std::vector<std::string>& values) {
  if (op == Edit::Op::set) {
    list = values;
    return;
  }
  for (const std::string& value : values) {
    const auto is_it = [key = fold(value)](const std::string& other) { return fold(other) == key; };
    if (op == Edit::Op::subtract) {
      std::erase_if(list, is_it);
    } else if (std::ranges::none_of(list, is_it)) {
      list.push_back(value);
    }
  }
}

void change_roster(const BoundRules& rules, Party& party, const Request& request,
                   Journal& journal) {
  NewNames gone;
  for (const Index who : request.leaving) {
    gone.emplace(party.characters[who].id.key, "");
    journal.events.push_back(
        {.what = event::Roster{journal.keep(party.characters[who].id.text), false}});
    party.characters[who].id = {};
  }
  // Nobody else has an empty name, and one pass removes them all.
  std::erase_if(party.characters, [](const Character& each) { return each.id.text.empty(); });
  for (const Id& name : request.joining) {
    journal.events.push_back(
        {.who = size_of(party.characters), .what = event::Roster{journal.keep(name.text), true}});
    party.characters.push_back(new_character(rules, name.text));
    gone.erase(name.key);
  }
  update_routines(rules, party, gone, journal);
}

void apply_edits(const BoundRules& rules, Party& party, std::span<const Edit> edits,
                 Journal& journal, Granting granting) {
  if (!edits.empty()) {
    Editor(rules, party, journal).apply_all(edits, granting);
  }
}

}  // namespace rest
