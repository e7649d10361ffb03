#include <algorithm>
#include <array>
#include <iterator>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/interview.hpp"
#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"
#include "rest/store.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

using namespace std::string_view_literals;

/// The files of examples/: one for each system, and the usual one.
constexpr auto examples = std::to_array<ShippedFile>({
#include "cli/keeper.hpp"
#include "example_parties.inc"
});

PartyFile example_named(std::string_view name) {
  const auto* const example = std::ranges::find(examples, name, &ShippedFile::name);
  return PartyFile(Source{"the example party", std::string(example->text)});
}

/// The example of the system that these rules are, or that they extend most directly.
PartyFile example_for(const Rules& rules) {
  for (const json::Document& file : rules.files | std::views::reverse) {
    for (const ShippedFile& example : examples) {
      const ShippedFile* const system = find_shipped(example.name);
      if (system != nullptr && system->text == file.source()->text) {
        return example_named(example.name);
      }
    }
  }
  return example_named("party");
}

void settle_system(PartyOptions& options, bool has_words) {
  if (at_terminal()) {
    options.rules = options.rules ? options.rules : ask_for_system();
  } else if (!has_words) {
    throw Error(Fault::usage,
                "with no terminal to ask on, give words, as in rest init --rules NAME "
                "Ann:hp=12/44, or --example");
  } else if (!options.rules) {
    throw Error(Fault::usage, fmt::format("say which system, with --rules: {}, or a rule file",
                                          list_of(shipped_systems())));
  }
}

/// Words, with a placeholder for each value, for what the rules read and a sheet lacks.
Words lacking(const Survey& needs, const Character& character) {
  Words words;
  if (needs.level && !character.level) {
    words.emplace_back("level=LEVEL");
  }
  if (needs.hit_dice && character.hit_dice.empty()) {
    words.emplace_back("hit_dice=DIE");
  }
  for (Index ability = 0; ability < ability_count; ++ability) {
    if (needs.scores.at(ability) && !character.half_points.at(ability)) {
      words.push_back(fmt::format("{}=SCORE", ability_names.at(ability)));
    }
  }
  if (!words.empty()) {
    words.front().insert(0, name_in_words(character) + ":");
  }
  return words;
}

void tell_what_is_lacking(const Rules& rules, const Party& party, const CommandTarget& target) {
  const Survey needs = survey(rules, rules.procedures);
  Words words;
  for (const Character& character : party.characters) {
    std::ranges::move(lacking(needs, character), std::back_inserter(words));
  }
  if (!words.empty()) {
    tell(fmt::format("Some rests in {} will need more. Fill in the capitals:\n  {}\n",
                     printable(rules.name), format_command({"edit", words}, target)));
  }
}

void write_party(const PartyOptions& options, const Rules& rules, const Party& party,
                 std::string_view text, std::string command) {
  const CommandTarget target{.party = options.party};
  if (options.piped()) {
    print(text);
  } else {
    std::optional<Store> store(std::in_place, options.path());
    const bool had_party = store->current().has_value();
    const Receipt receipt =
        store->create(text, {std::move(command), party.day, text_status(rules, party)});
    close_store(store);
    std::string out =
        fmt::format("{}\nWrote {}. Next: {}\n", text_status(rules, party, output_style()),
                    printable(options.path().string()), format_command({"long"}, target));
    if (had_party) {
      out += fmt::format("To bring back the party that had this name: {}\n",
                         format_command({"undo", {"2"}}, target));
    }
    print_or_take_back(out, receipt);
  }
  tell_what_is_lacking(rules, party, target);
}

void make_party(PartyOptions options, Words words, bool example) {
  if (!options.piped()) {
    // Before any question, so that no answer is typed in vain.
    Store(options.path()).expect_absent();
  }
  if (!example) {
    settle_system(options, !words.empty());
  }
  const PartyFile usual = example_named("party");
  const Rules rules = load_party_rules(usual, options);
  const PartyFile sample = example && options.rules ? example_for(rules) : usual;
  const PartyFile file = example ? sample : PartyFile::blank(rules.name);
  const Party before = file.read(rules);
  const Party asked = example || !words.empty() ? before : ask_for_party(rules, before);
  const Call call{
      .words = std::move(words), .rules = options.rules_to_keep(file), .names_join = true};
  const Party party = prepare(rules, asked, read_request(rules, asked, call)).party;
  if (party.characters.empty()) {
    throw Error(Fault::usage, "a party needs a character, as in Ann:hp=12/44");
  }
  write_party(options, rules, party, file.with_party(file.party_json(rules, before, party)),
              format_command({"init", call.words, example ? Words{"--example"} : Words()},
                             {.rules = call.rules}));
}

}  // namespace

int run_init(Words arguments) {
  PartyOptions options;
  bool example = false;
  bool help = false;
  const Flags flags{
      {"-p,--party", "FILE", "The file to write, or - for standard output. Default: party.json.",
       &options.party},
      {"--rules", "NAME|FILE", "A shipped system or a rule file.", &options.rules},
      {"--example", "", "Start from a ready-made party.", &example},
      help_flag(help)};
  Words words = parse_arguments(std::move(arguments), "init", flags);
  if (help) {
    print(command_help(
        "rest init [WORD...] [FLAG...]",
        "Writes a new party from edit words, and never overwrites a file. With no "
        "words, on a terminal, it asks for what the system needs.",
        {"rest init", "rest init --example",
         "rest init --rules NAME Ann:hp=12/44 level=5 hit_dice=d10 con=14 stock:ration=6"},
        flags));
    return 0;
  }
  make_party(std::move(options), std::move(words), example);
  return 0;
}

}  // namespace rest::cli
