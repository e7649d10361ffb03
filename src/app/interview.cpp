#include "app/interview.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "evaluation/grants.hpp"
#include "model/notation.hpp"
#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "rest/request.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::app {
namespace {

/// The words were made from an answer, so an error does not quote them back.
Party apply_answer(const BoundRules& rules, const Party& party, const Words& words) try {
  return prepare(rules, party, read_request(rules, party, {.words = words})).party;
} catch (const Error& error) {
  std::string_view message = error.what();
  for (const std::string& word : words) {
    if (const std::string lead = quote(word) + ": "; message.starts_with(lead)) {
      message.remove_prefix(lead.size());
    }
  }
  throw Error(error.fault(), std::string(message));
}

/// The names of the entries that are flagged.
template <class List>
Names used_among(const List& entries, const RuleUsage& usage, RuleUsage::Topic topic) {
  Names names;
  for (Index index = 0; index < size_of(entries); ++index) {
    if (usage.has(topic, index)) {
      names.emplace_back(entries[index].id.text);
    }
  }
  return names;
}

/// A question about one field of a character.
struct SheetQuestion {
  std::string text;
  std::string_view field;
  /// What to type. Empty if Enter skips the question.
  std::string_view required;
  /// A line to show before it.
  std::string preface;
  /// What Tab offers.
  Names candidates;
  /// What Enter stands for.
  std::string usual;
};

Completer offering(const Names& names) {
  return [words = Words(names.begin(), names.end())](std::string_view) { return words; };
}

SheetQuestion score_question(const AbilityRule& ability) {
  return {fmt::format("{} score:", printable(ability.label)), ability.id.text, "a whole number"};
}

SheetQuestion hit_point_question(std::optional<int> average) {
  if (!average) {
    return {"Hit points (12/44, or 44 if unhurt):", "hp", "the hit points, such as 12/44"};
  }
  return {.text = fmt::format("Hit points (12/{0} if hurt) [{0}]:", *average),
          .field = "hp",
          .usual = std::to_string(*average)};
}

SheetQuestion class_question(const BoundRules& rules) {
  const Names classes = names_of(rules.classes);
  const std::string example = classes.empty() ? "" : fmt::format("{} 3; ", classes.front());
  return {.text = fmt::format("Class{} ({}Enter to skip):", classes.empty() ? "" : " and level",
                              example),
          .field = "class",
          .candidates = classes};
}

/// What only checks read.
std::vector<SheetQuestion> training_questions(const BoundRules& rules, const RuleUsage& needs) {
  std::vector<SheetQuestion> questions;
  if (const Names skills = used_among(rules.skills, needs, RuleUsage::Topic::skill);
      !skills.empty()) {
    questions.push_back(
        {.text = fmt::format("Skill totals ({}=5 ...; Enter to skip):", printable(skills.front())),
         .field = "skills",
         .preface = fmt::format("  Rests may call for {}.\n", list_of(skills)),
         .candidates = skills});
  }
  if (needs.has(RuleUsage::Topic::proficiencies)) {
    questions.push_back(
        {"Proficient in (skills and tools, with commas; Enter to skip):", "proficiencies"});
  }
  return questions;
}

/// For "CLASS 6", or "CLASS 3, OTHER 2".
Words class_words(std::string answer) {
  std::ranges::replace_if(answer, [](char c) { return c == ',' || c == '/'; }, ' ');
  Words words;
  std::string name;
  for (const std::string& word : split_words(answer)) {
    if (!parse_whole(word)) {
      name += (name.empty() ? "" : " ") + word;
    } else if (name.empty()) {
      throw Error(Fault::usage, "type a class before its level");
    } else {
      words.push_back(fmt::format("all:classes.{}={}", std::exchange(name, ""), word));
    }
  }
  return words;
}

/// The edits that an answer stands for, in a party of one.
Words answer_as_words(const SheetQuestion& question, std::string answer) {
  if (answer.empty() && !question.required.empty()) {
    throw Error(Fault::usage, fmt::format("this cannot be skipped; type {}", question.required));
  }
  if (question.field == "class" && parse_whole(answer.substr(answer.rfind(' ') + 1))) {
    return class_words(answer);
  }
  if (question.field == "skills") {
    std::ranges::replace(answer, ',', ' ');
    Words words = split_words(answer);
    for (std::string& word : words) {
      word.insert(0, "all:skills.");
    }
    return words;
  }
  if (question.field == "hit_dice" && !parse_hit_dice(answer)) {
    throw Error(Fault::usage, "type dice, such as d8 or 3d10+2d6");
  }
  const bool unhurt = question.field == "hp" && answer.find('/') == std::string::npos;
  return {fmt::format("all:{}={}", question.field, unhurt ? answer + "/" + answer : answer)};
}

/// Nothing once the party is complete.
std::optional<Id> ask_for_name(Dialogue& dialogue, const Party& party) {
  const bool first = party.characters.empty();
  return dialogue.ask(
      {first ? "First character's name:" : "Next character's name (Enter if that is all):"},
      [&](const std::string& answer) -> std::optional<Id> {
        if (answer.empty() && !first) {
          return std::nullopt;
        }
        if (!is_utf8(answer)) {
          throw Error(Fault::usage, "this is not UTF-8 text");
        }
        Id name(answer);
        if (const auto problem = name_problem(name)) {
          throw Error(Fault::usage, *problem);
        }
        if (find_key(party.characters, name.key)) {
          throw Error(Fault::usage, fmt::format("{} is in the party already", quote(answer)));
        }
        return name;
      });
}

/// Fills in the only character of a party. What class and level build is not asked.
Character ask_for_sheet(Dialogue& dialogue, const BoundRules& rules, const RuleUsage& needs,
                        Party alone) {
  const auto sheet = [&]() -> const Character& { return alone.characters.front(); };
  const auto put = [&](const SheetQuestion& question) {
    dialogue.tell(question.preface);
    alone = dialogue.ask({"  " + question.text, offering(question.candidates)},
                         [&](const std::string& answer) {
                           const std::string& meant = answer.empty() ? question.usual : answer;
                           return apply_answer(rules, alone, answer_as_words(question, meant));
                         });
  };
  const bool has_classes = !rules.classes.empty();
  if (!has_classes) {
    put(hit_point_question({}));
  }
  if (has_classes || needs.has(RuleUsage::Topic::class_name)) {
    put(class_question(rules));
  }
  if ((has_classes || needs.has(RuleUsage::Topic::level)) && !sheet().level) {
    put({"Level:", "level", "a whole number"});
  }
  if (needs.has(RuleUsage::Topic::hit_dice) && sheet().hit_dice.empty()) {
    put({"Hit dice (d8, or 3d10+2d6):", "hit_dice", "dice, such as d8"});
  }
  const std::set<FieldRef> lacking = grants_to(rules, alone, 0).lacking;
  for (Index ability = 0; ability < size_of(rules.abilities); ++ability) {
    if (needs.has(RuleUsage::Topic::ability, ability) ||
        lacking.contains({0, Field::half_points, ability})) {
      put(score_question(rules.abilities[ability]));
    }
  }
  if (has_classes) {
    put(hit_point_question(grants_to(rules, alone, 0).hit_points));
  }
  std::ranges::for_each(training_questions(rules, needs), put);
  return sheet();
}

Party ask_for_stock(Dialogue& dialogue, const BoundRules& rules, const RuleUsage& needs,
                    Party party) {
  if (!used_among(rules.items, needs, RuleUsage::Topic::item).empty()) {
    dialogue.tell("What the party shares (Enter for none):\n");
  }
  for (const bool supplies : {true, false}) {
    for (Index index = 0; index < size_of(rules.items); ++index) {
      const ItemRule& item = rules.items[index];
      if (!needs.has(RuleUsage::Topic::item, index) || item.supply != supplies) {
        continue;
      }
      party = dialogue.ask(
          {fmt::format("  How many {}?", item.id.text)}, [&](const std::string& answer) {
            const std::string word = fmt::format("stock:{}={}", item.id.text, answer);
            return answer.empty() ? party : apply_answer(rules, party, {word});
          });
    }
  }
  return party;
}

}  // namespace

std::string ask_for_system(Dialogue& dialogue) {
  const Names systems = shipped_systems();
  for (Index index = 0; index < size_of(systems); ++index) {
    dialogue.tell(fmt::format("  {}  {:<14}{}\n", index + 1, systems[index],
                              load_rules(systems[index])->title));
  }
  return dialogue.ask(
      {"Which system (its number, its name or a rule file)?", offering(systems)},
      [&](const std::string& answer) {
        if (const auto number = parse_whole(answer); number >= 1 && number <= std::ssize(systems)) {
          return std::string(systems[static_cast<std::size_t>(*number - 1)]);
        }
        if (answer.empty() || parse_whole(answer)) {
          throw Error(Fault::usage, fmt::format("type a number from 1 to {}", systems.size()));
        }
        return load_rules(answer)->name;
      });
}

Party ask_for_party(Dialogue& dialogue, const BoundRules& rules, Party party) {
  const RuleUsage needs = rule_usage(rules, rules.procedures);
  dialogue.tell(fmt::format("({} goes back a question, and Tab completes a word.)\n", back_answer));
  while (const auto name = ask_for_name(dialogue, party)) {
    Party alone = party;
    alone.characters = {new_character(rules, name->text)};
    party.characters.push_back(ask_for_sheet(dialogue, rules, needs, std::move(alone)));
  }
  return ask_for_stock(dialogue, rules, needs, std::move(party));
}

}  // namespace rest::app
