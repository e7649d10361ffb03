#include "request/edits.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "request/number_edits.hpp"
#include "request/routine_names.hpp"
#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Texts = std::vector<std::string>;

Texts one_or_none(std::string_view text) {
  return text.empty() ? Texts() : Texts{std::string(text)};
}

void record_rewrite(Journal& journal, Index who, Rewriting rewriting) {
  if (rewriting.from != rewriting.to) {
    journal.rewritings.push_back(std::move(rewriting));
    journal.events.push_back({.who = who, .what = event::Rewrite{size_of(journal.rewritings) - 1}});
  }
}

/// By the key of a character's old name: the new name, or an empty one if they have left.
using NewNames = std::map<std::string, std::string>;

void update_routines(const Rules& rules, Party& party, const NewNames& names, Journal& journal) {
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

class Editor {
 public:
  Editor(const Rules& rules, Party& party, Journal& journal)
      : rules_(&rules), party_(&party), journal_(&journal), numbers_(rules, party, journal) {}

  void apply_all(std::span<const Edit> edits) {
    for (const Edit& edit : edits) {
      if (!edit.for_all || !party_->characters[edit.who].dead()) {
        std::visit([&](const auto& what) { this->apply(edit, what); }, edit.what);
      }
    }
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

  void rewrite(Index who, std::string field, std::string& text, const std::string& value) {
    record(who, std::move(field), one_or_none(text), one_or_none(value));
    text = value;
  }

  void apply(const Edit& edit, const Edit::Number& number) { numbers_.apply(edit, number); }
  void apply(const Edit& edit, const Edit::AllHitDice& dice) { numbers_.apply(edit, dice); }

  void apply(const Edit& edit, const Edit::Text& text) {
    using Field = Edit::Text::Field;
    if (text.field == Field::kind || text.field == Field::tool) {
      describe_item(edit, text);
    } else if (edit.who == nobody) {
      const bool name = text.field == Field::name;
      rewrite(nobody, name ? "name" : "rules", name ? party_->name : party_->rules, text.value);
    } else if (text.field == Field::class_name) {
      rewrite(edit.who, "class", party_->characters[edit.who].class_name, text.value);
    } else {
      rename(edit, Id(text.value));
    }
  }

  void describe_item(const Edit& edit, const Edit::Text& text) {
    const auto index = numbers_.item(edit, text.id, !text.value.empty());
    if (!index) {
      return;
    }
    Item& item = party_->items_of(edit.who)[*index];
    const std::string field = field_name(*rules_, *party_, {edit.who, Part::item_count, *index});
    const bool kind = text.field == Edit::Text::Field::kind;
    rewrite(edit.who, field + (kind ? ".kind" : ".tool"), kind ? item.kind : item.tool, text.value);
  }

  void rename(const Edit& edit, const Id& name) {
    if (const auto problem = name_problem(name)) {
      fail_edit(edit, *problem);
    }
    if (find_key(party_->characters, name.key).value_or(edit.who) != edit.who) {
      fail_edit(edit, fmt::format("someone else is called {}", quote(name.text)));
    }
    Id& id = party_->characters[edit.who].id;
    old_keys_.emplace(edit.who, id.key);
    rewrite(edit.who, "name", id.text, name.text);
    id.key = name.key;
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
    if (list.field == Edit::List::Field::tracked) {
      change(list.id.text, character.lists[find_key(rules_->lists, list.id.key).value_or(0)]);
    } else if (list.field == Edit::List::Field::routine) {
      const auto found = find_routine(character, *rules_->find_procedure(list.id.key));
      Routine added{list.id};
      Routine& routine = found ? character.routines[*found] : added;
      change("routine." + routine.id.text, routine.words);
      if (!added.words.empty()) {
        character.routines.push_back(std::move(added));
      }
    } else {
      check_trainings(edit, list.values);
      Texts names(character.proficiencies.size());
      std::ranges::transform(character.proficiencies, names.begin(), &Id::text);
      change("proficiencies", names);
      character.proficiencies.resize(names.size());
      std::ranges::transform(names, character.proficiencies.begin(),
                             [&](const std::string& name) { return rules_->training_id(name); });
    }
  }

  void check_trainings(const Edit& edit, const Texts& names) const {
    for (const std::string& name : names) {
      const Id id = rules_->training_id(name);
      const auto check = [&](const Entry& known) {
        if (near_miss(id.key, known.id.key)) {
          fail_edit(edit, fmt::format("unknown skill or tool {}; did you mean {}?", quote(name),
                                      quote(known.id.text)));
        }
      };
      if (edit.op != Edit::Op::subtract && !find_key(rules_->skills, id.key) &&
          !find_key(rules_->items, id.key)) {
        std::ranges::for_each(rules_->skills, check);
        std::ranges::for_each(rules_->items, check);
      }
    }
  }

  void apply(const Edit& edit, const Edit::Recharge& recharge) {
    if (edit.for_all && !find_key(party_->characters[edit.who].resources, recharge.resource.key)) {
      return;
    }
    const Index index = numbers_.resource(edit, recharge.resource);
    Resource& resource = party_->characters[edit.who].resources[index];
    const std::string field = field_name(*rules_, *party_, {edit.who, Part::resource_left, index});
    if (const auto* const period = std::get_if<Period>(&recharge.value)) {
      const auto name = [](Period which) {
        return one_or_none(period_names[static_cast<std::size_t>(which)]);
      };
      record(edit.who, field + ".recharge", name(std::exchange(resource.recharge, *period)),
             name(*period));
    } else {
      const auto& roll = std::get<DiceRoll>(recharge.value);
      record(edit.who, field + ".regain",
             one_or_none(resource.regain ? format_dice_roll(*resource.regain) : ""),
             {format_dice_roll(roll)});
      resource.regain = roll;
    }
  }

  void apply(const Edit& /*edit*/, const Edit::Setting& setting) {
    const Parameter& input = rules_->inputs[setting.input];
    const auto text = [&](std::optional<int> value) {
      return one_or_none(value ? format_value(input, *value) : "");
    };
    record(nobody, "setting." + input.id.text,
           text(std::exchange(party_->setting[setting.input], setting.value)), text(setting.value));
  }

  const Rules* rules_;
  Party* party_;
  Journal* journal_;
  NumberEdits numbers_;
  /// The key that each renamed character had before the first edit.
  std::map<Index, std::string> old_keys_;
};

}  // namespace

void change_roster(const Rules& rules, Party& party, const Request& request, Journal& journal) {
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

void apply_edits(const Rules& rules, Party& party, std::span<const Edit> edits, Journal& journal) {
  if (!edits.empty()) {
    Editor(rules, party, journal).apply_all(edits);
  }
}

}  // namespace rest
