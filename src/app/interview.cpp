#include "app/interview.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/console.hpp"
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
};

SheetQuestion score_question(const AbilityRule& ability) {
  return {fmt::format("{} score:", printable(ability.label)), ability.id.text, "a whole number"};
}

std::vector<SheetQuestion> sheet_questions(const BoundRules& rules, const RuleUsage& needs) {
  std::vector<SheetQuestion> questions{
      {"Hit points (12/44, or 44 if unhurt):", "hp", "the hit points, such as 12/44"}};
  const bool has_classes = !rules.classes.empty();
  if (has_classes || needs.has(RuleUsage::Topic::class_name)) {
    questions.push_back({"Class (Enter to skip):", "class"});
  }
  if (has_classes || needs.has(RuleUsage::Topic::level)) {
    questions.push_back({"Level:", "level", "a whole number"});
  }
  if (needs.has(RuleUsage::Topic::hit_dice)) {
    questions.push_back({"Hit dice (d8, or 3d10+2d6):", "hit_dice", "dice, such as d8"});
  }
  for (Index ability = 0; ability < size_of(rules.abilities); ++ability) {
    if (needs.has(RuleUsage::Topic::ability, ability)) {
      questions.push_back(score_question(rules.abilities[ability]));
    }
  }
  if (const Names skills = used_among(rules.skills, needs, RuleUsage::Topic::skill);
      !skills.empty()) {
    questions.push_back(
        {.text = fmt::format("Skill totals ({}=5 ...; Enter to skip):", printable(skills.front())),
         .field = "skills",
         .preface = fmt::format("  Rests may call for {}.\n", list_of(skills))});
  }
  if (needs.has(RuleUsage::Topic::proficiencies)) {
    questions.push_back(
        {"Proficient in (skills and tools, with commas; Enter to skip):", "proficiencies"});
  }
  return questions;
}

/// The edits that an answer stands for, in a party of one.
Words answer_as_words(const SheetQuestion& question, std::string answer) {
  if (answer.empty() && !question.required.empty()) {
    throw Error(Fault::usage, fmt::format("this cannot be skipped; type {}", question.required));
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
std::optional<Id> ask_for_name(const Console& console, const Party& party) {
  const bool first = party.characters.empty();
  return ask(
      console, first ? "First character's name:" : "Next character's name (Enter if that is all):",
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

Party ask_for_stock(const Console& console, const BoundRules& rules, const RuleUsage& needs,
                    Party party) {
  if (!used_among(rules.items, needs, RuleUsage::Topic::item).empty()) {
    console.tell("What the party shares (Enter for none):\n");
  }
  for (const bool supplies : {true, false}) {
    for (Index index = 0; index < size_of(rules.items); ++index) {
      const ItemRule& item = rules.items[index];
      if (!needs.has(RuleUsage::Topic::item, index) || item.supply != supplies) {
        continue;
      }
      party = ask(console, fmt::format("  How many {}?", printable(item.id.text)),
                  [&](const std::string& answer) {
                    const std::string word = fmt::format("stock:{}={}", item.id.text, answer);
                    return answer.empty() ? party : apply_answer(rules, party, {word});
                  });
    }
  }
  return party;
}

}  // namespace

std::string ask_for_system(const Console& console) {
  const Names systems = shipped_systems();
  for (Index index = 0; index < size_of(systems); ++index) {
    console.tell(fmt::format("  {}  {:<14}{}\n", index + 1, systems[index],
                             load_rules(systems[index])->title));
  }
  return ask(
      console, "Which system (its number, its name or a rule file)?",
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

Party ask_for_party(const Console& console, const BoundRules& rules, Party party) {
  const RuleUsage needs = rule_usage(rules, rules.procedures);
  Party alone = party;
  while (const auto name = ask_for_name(console, party)) {
    alone.characters = {new_character(rules, name->text)};
    const auto put = [&](const SheetQuestion& question) {
      console.tell(question.preface);
      alone = ask(console, "  " + question.text, [&](const std::string& answer) {
        return apply_answer(rules, alone, answer_as_words(question, answer));
      });
    };
    for (const SheetQuestion& question : sheet_questions(rules, needs)) {
      if (question.field != "hit_dice" || alone.characters.front().hit_dice.empty()) {
        put(question);
      }
    }
    for (const FieldRef lacking : grants_to(rules, alone, 0).lacking) {
      if (lacking.field == Field::half_points) {
        put(score_question(rules.abilities[lacking.index]));
      }
    }
    party.characters.push_back(alone.characters.front());
  }
  return ask_for_stock(console, rules, needs, std::move(party));
}

}  // namespace rest::app
