#include <algorithm>
#include <array>
#include <iterator>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "app/campaign.hpp"
#include "app/console.hpp"
#include "app/interview.hpp"
#include "evaluation/grants.hpp"
#include "rest/engine.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

/// The files of examples/: one for each system, and the usual one.
constexpr auto examples = std::to_array<ShippedFile>({
#include "example_parties.inc"
});

PartyFile example_named(std::string_view name) {
  const auto* const example = std::ranges::find(examples, name, &ShippedFile::name);
  return PartyFile(Source{"the example party", std::string(example->text)});
}

/// The example of the system that the target's rules are, or that they extend most directly.
PartyFile example_for(const CommandTarget& target) {
  if (!target.rules) {
    return example_named("party");
  }
  const Rules rules = load_rules(*target.rules);
  for (const auto& file : rules->files | std::views::reverse) {
    for (const ShippedFile& example : examples) {
      const ShippedFile* const system = find_shipped(example.name);
      if (system != nullptr && system->text == file->text) {
        return example_named(example.name);
      }
    }
  }
  return example_named("party");
}

/// The rules of a party that is no example, where none were named.
std::string choose_system(const Console& console, app::Dialogue& dialogue) {
  if (!console.interactive) {
    throw Error(Fault::usage, fmt::format("say which system, with --rules: {}, or a rule file",
                                          list_of(shipped_systems())));
  }
  return app::ask_for_system(dialogue);
}

struct Beginning {
  /// The example, or a file with no characters.
  Campaign campaign;
  /// Its party, with what was answered.
  Party party;
};

Beginning begin_party(const Console& console, const CommandTarget& given, bool example, bool asks) {
  app::Dialogue dialogue(console);
  return dialogue.run([&] {
    CommandTarget target = given;
    if (!example && !target.rules) {
      target.rules = choose_system(console, dialogue);
    }
    Campaign start =
        app::read_campaign(example ? example_for(target) : PartyFile::blank(*target.rules), target);
    Party party = asks ? app::ask_for_party(dialogue, *start.rules, start.party) : start.party;
    return Beginning{std::move(start), std::move(party)};
  });
}

/// Words, with a placeholder for each value, for what the rules read and a sheet lacks.
Words missing_fields(const BoundRules& rules, const RuleUsage& needs, const Party& party,
                     Index who) {
  const Character& character = party.characters[who];
  const std::set<FieldRef> lacking = grants_to(rules, party, who).lacking;
  Words words;
  if (needs.has(RuleUsage::Topic::level) && !character.level) {
    words.emplace_back("level=LEVEL");
  }
  if (needs.has(RuleUsage::Topic::hit_dice) && character.hit_dice.empty()) {
    words.emplace_back("hit_dice=DIE");
  }
  for (Index ability = 0; ability < size_of(rules.abilities); ++ability) {
    if (lacking.contains({who, Field::half_points, ability}) ||
        (needs.has(RuleUsage::Topic::score, ability) && !character.half_points.at(ability))) {
      words.push_back(fmt::format("{}=SCORE", rules.abilities[ability].id.text));
    }
  }
  if (!words.empty()) {
    words.front().insert(0, name_in_words(character) + ":");
  }
  return words;
}

void tell_missing_fields(const Console& console, const BoundRules& rules, const Party& party,
                         const CommandTarget& target) {
  const RuleUsage needs = rule_usage(rules, rules.procedures);
  Words words;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    std::ranges::move(missing_fields(rules, needs, party, who), std::back_inserter(words));
  }
  if (!words.empty()) {
    console.tell(fmt::format("Some rests in {} will need more. Fill in the capitals:\n  {}\n",
                             printable(rules.name), format_command({"edit", words}, target)));
  }
}

std::string usual_rest(const BoundRules& rules) {
  return rules.find_procedure("long") != nullptr || rules.procedures.empty()
             ? "long"
             : rules.procedures.front().id.text;
}

void write_party(const Console& console, const CommandTarget& target, const BoundRules& rules,
                 const Party& party, std::string_view text, std::string command) {
  std::optional<Store> store(std::in_place, target.file());
  std::string out =
      fmt::format("{}\nWrote {}. Next: {}\n", text_status(rules, party, console.style),
                  printable(target.file()), format_command({usual_rest(rules)}, target));
  if (store->current()) {
    out += fmt::format("To bring back the party that had this name: {}\n",
                       format_command({"undo", {"2"}}, target));
  }
  const Receipt receipt =
      store->create(text, {std::move(command), party.day, text_status(rules, party)});
  app::announce_change(console, store, receipt, out);
}

}  // namespace

void init_party(const Console& console, CommandTarget target, Words words, bool example) {
  if (!target.piped()) {
    // Before any question, so that no answer is typed in vain.
    Store(target.file()).expect_absent();
  }
  const bool asks = !example && words.empty();
  if (asks && !console.interactive) {
    throw Error(Fault::usage,
                "with no terminal to ask on, give words, as in rest init --rules NAME "
                "Ann:hp=12/44, or --example");
  }
  const Beginning beginning = begin_party(console, target, example, asks);
  const Campaign& start = beginning.campaign;
  const Party& asked = beginning.party;
  const BoundRules& rules = *start.rules;
  const Call call{.words = std::move(words), .rules = start.new_rules_name, .names_join = true};
  const Party party = prepare(rules, asked, read_request(rules, asked, call)).party;
  if (party.characters.empty()) {
    throw Error(Fault::usage, "a party needs a character, as in Ann:hp=12/44");
  }

  const std::string text = start.file.with_party(start.party_json(party));
  // The party names its rules from now on, so the commands that are offered need not.
  target.rules.reset();
  if (target.piped()) {
    console.print(text);
  } else {
    const CommandLine command{"init", call.words, example ? Words{"--example"} : Words()};
    write_party(console, target, rules, party, text,
                format_command(command, {.rules = call.rules}));
  }
  tell_missing_fields(console, rules, party, target);
}

}  // namespace rest
