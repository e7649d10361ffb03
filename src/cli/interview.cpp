#include "cli/interview.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cli/prompt.hpp"
#include "model/notation.hpp"
#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "rest/request.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

using Words = std::vector<std::string>;

/// The words were made from an answer, so an error does not quote them back.
Party edited(const Rules& rules, const Party& party, const Words& words) try {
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

void require(const std::string& answer, std::string_view wanted) {
  if (answer.empty()) {
    throw Error(Fault::usage, fmt::format("this cannot be skipped; type {}", wanted));
  }
}

/// The names of the entries that are flagged.
template <class List>
Names flagged(const List& entries, const std::vector<bool>& flags) {
  Names names;
  for (Index index = 0; index < size_of(entries); ++index) {
    if (flags[index]) {
      names.emplace_back(entries[index].id.text);
    }
  }
  return names;
}

/// Asks about one character, who is alone in a party meanwhile so that `all:` names them.
class SheetInterview {
 public:
  SheetInterview(const Rules& rules, const Survey& needs, Party empty, const Id& name)
      : rules_(&rules), needs_(&needs), alone_(std::move(empty)) {
    alone_.characters.push_back(new_character(rules, name.text));
  }

  Character conduct() && {
    ask_for("Hit points (12/44, or 44 if unhurt):", [](const std::string& answer) {
      require(answer, "the hit points, such as 12/44");
      return Words{"all:hp=" +
                   (answer.find('/') == std::string::npos ? answer + "/" + answer : answer)};
    });
    if (needs_->class_name) {
      ask_for_field("Class (Enter to skip):", "class");
    }
    if (needs_->level) {
      ask_for_number("Level:", "level");
    }
    if (needs_->hit_dice) {
      ask_for("Hit dice (d8, or 3d10+2d6):", [](const std::string& answer) {
        if (!parse_hit_dice(answer)) {
          throw Error(Fault::usage, "type dice, such as d8 or 3d10+2d6");
        }
        return Words{"all:hit_dice=" + answer};
      });
    }
    for (Index ability = 0; ability < ability_count; ++ability) {
      if (needs_->abilities.at(ability)) {
        ask_for_number(fmt::format("{} score:", ability_labels.at(ability)),
                       ability_names.at(ability));
      }
    }
    ask_for_training();
    return std::move(alone_.characters.front());
  }

 private:
  template <class ToWords>
  void ask_for(std::string_view question, ToWords to_words) {
    alone_ = ask(fmt::format("  {}", question), [&](const std::string& answer) {
      return edited(*rules_, alone_, to_words(answer));
    });
  }

  void ask_for_field(std::string_view question, std::string_view field) {
    ask_for(question, [&](const std::string& answer) {
      return Words{fmt::format("all:{}={}", field, answer)};
    });
  }

  void ask_for_number(std::string_view question, std::string_view field) {
    ask_for(question, [&](const std::string& answer) {
      require(answer, "a whole number");
      return Words{fmt::format("all:{}={}", field, answer)};
    });
  }

  void ask_for_training() {
    if (const Names skills = flagged(rules_->skills, needs_->skills); !skills.empty()) {
      tell(fmt::format("  Rests may call for {}.\n", list_of(skills)));
      ask_for(fmt::format("Skill totals ({}=5 ...; Enter to skip):", printable(skills.front())),
              [](std::string answer) {
                std::ranges::replace(answer, ',', ' ');
                Words words = split_words(answer);
                for (std::string& word : words) {
                  word.insert(0, "all:skills.");
                }
                return words;
              });
    }
    if (needs_->proficiencies) {
      ask_for_field("Proficient in (skills and tools, with commas; Enter to skip):",
                    "proficiencies");
    }
  }

  const Rules* rules_;
  const Survey* needs_;
  Party alone_;
};

/// Nothing once the party is complete.
std::optional<Id> ask_for_name(const Party& party) {
  const bool first = party.characters.empty();
  return ask(first ? "First character's name:" : "Next character's name (Enter if that is all):",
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
                 throw Error(Fault::usage,
                             fmt::format("{} is in the party already", quote(answer)));
               }
               return name;
             });
}

Party ask_for_stock(const Rules& rules, const Survey& needs, Party party) {
  if (!flagged(rules.items, needs.items).empty()) {
    tell("What the party shares (Enter for none):\n");
  }
  for (const bool supplies : {true, false}) {
    for (Index index = 0; index < size_of(rules.items); ++index) {
      const ItemRule& item = rules.items[index];
      if (!needs.items[index] || item.supply != supplies) {
        continue;
      }
      party = ask(fmt::format("  How many {}?", printable(item.id.text)),
                  [&](const std::string& answer) {
                    const std::string word = fmt::format("stock:{}={}", item.id.text, answer);
                    return answer.empty() ? party : edited(rules, party, {word});
                  });
    }
  }
  return party;
}

}  // namespace

std::string ask_for_system() {
  const Names systems = shipped_systems();
  for (Index index = 0; index < size_of(systems); ++index) {
    tell(fmt::format("  {}  {:<14}{}\n", index + 1, systems[index],
                     load_rules(systems[index]).title));
  }
  return ask("Which system (its number, its name or a rule file)?", [&](const std::string& answer) {
    if (const auto number = parse_whole(answer); number >= 1 && number <= std::ssize(systems)) {
      return std::string(systems[static_cast<std::size_t>(*number - 1)]);
    }
    if (answer.empty() || parse_whole(answer)) {
      throw Error(Fault::usage, fmt::format("type a number from 1 to {}", systems.size()));
    }
    return load_rules(answer).name;
  });
}

Party ask_for_party(const Rules& rules, Party party) {
  const Survey needs = survey(rules, rules.procedures);
  const Party empty = party;
  while (const auto name = ask_for_name(party)) {
    party.characters.push_back(SheetInterview(rules, needs, empty, *name).conduct());
  }
  return ask_for_stock(rules, needs, std::move(party));
}

}  // namespace rest::cli
