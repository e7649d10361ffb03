#include "cli/help.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "cli/call_flags.hpp"
#include "cli/commands.hpp"
#include "rest/error.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t second_column = 24;

/// Appends words to the last line, and to new ones with this indent as each fills.
void wrap(std::string& out, std::string_view text, std::size_t indent) {
  std::size_t column = indent;
  const std::string shown = printable(text);
  for (const std::string_view word : split(shown, ' ')) {
    const std::size_t width = display_width(word);
    if (column > indent && column + 1 + width > page_width) {
      out.append("\n").append(indent, ' ');
      column = indent;
    }
    out.append(column > indent ? " " : "").append(word);
    column += (column > indent ? 1 : 0) + width;
  }
  out += '\n';
}

void row(std::string& out, std::string_view term, std::string_view meaning) {
  const std::string left = "  " + printable(term);
  const std::size_t width = display_width(left);
  const bool fits = width + 2 <= second_column;
  out += left;
  if (!meaning.empty()) {
    out.append(fits ? "" : "\n").append(fits ? second_column - width : second_column, ' ');
  }
  wrap(out, meaning, second_column);
}

void flag_rows(std::string& out, std::span<const Flag> flags) {
  for (const Flag& flag : flags) {
    std::string term;
    for (const std::string_view name : split(flag.names, ',')) {
      term.append(term.empty() ? "" : ", ").append(name);
    }
    row(out, flag.value_name.empty() ? term : term + " " + flag.value_name, flag.help);
  }
}

std::string procedure_names(const Rules& rules) {
  std::string names;
  for (const Procedure& procedure : rules.procedures) {
    names.append(names.empty() ? "" : ", ").append(procedure.id.text);
    for (const Id& alias : procedure.aliases) {
      names += fmt::format(" (or {})", alias.text);
    }
  }
  return names;
}

/// The rules that a call here would use. Help must work with no party, or a broken one.
std::optional<Rules> rules_at_hand(const PartyOptions& options) {
  if (options.rules) {
    return load_rules(*options.rules);
  }
  try {
    return options.piped()
               ? std::nullopt
               : std::optional(load_party_rules(PartyFile(read_source(options.path())), options));
  } catch (const Error&) {
    return std::nullopt;
  }
}

void input_rows(std::string& out, const Rules& rules, const Procedure& procedure) {
  std::vector<std::optional<std::string>> values;
  const Flags all = input_flags(rules, values);
  const std::vector<bool> used = survey(rules, {&procedure, 1}).inputs;
  Flags shown;
  for (Index index = 0; index < size_of(rules.inputs); ++index) {
    const Parameter& input = rules.inputs[index];
    if (used[index]) {
      Flag& flag = shown.emplace_back(all[index + 1]);
      flag.help +=
          input.choices.empty() ? "" : fmt::format(" One of {}.", list_of(names_of(input.choices)));
      flag.help += input.preset && !flag.value_name.empty()
                       ? fmt::format(" Default: {}.", *input.preset)
                       : "";
    }
  }
  if (procedure.most_minutes != procedure.least_minutes) {
    shown.push_back(all.front());
    shown.back().help = fmt::format(
        "How long it lasts: {0} {1}. Default: {0}.", format_time(procedure.least_minutes),
        procedure.most_minutes ? "to " + format_time(*procedure.most_minutes) : "or more");
  }
  out +=
      shown.empty() ? "" : "\nThe circumstances (keep one with: rest edit setting:NAME=VALUE):\n";
  flag_rows(out, shown);
}

void describe_procedure(std::string& out, std::string_view call, const Rules& rules,
                        const Procedure& procedure) {
  std::string activities;
  std::string example;
  for (const Activity& activity : rules.activities) {
    if (procedure.offers(activity)) {
      row(activities, usage_of(activity), activity.text);
      const bool plain = usage_of(activity).find('=') > usage_of(activity).find('[') &&
                         activity.block.needs.empty();
      example = example.empty() && plain
                    ? fmt::format("  {} all:{}\n", call, printable(activity.id.text))
                    : example;
    }
  }
  out += fmt::format(
      "Examples:\n  {0}\n{1}  {0} NAME:hp-=6 --json\n\nUsage: {0} [WORD...] [FLAG...]\n\n", call,
      example);
  wrap(out, fmt::format("In {}: {}", rules.name, procedure.text), 0);
  out += activities.empty() ? "" : "\nActivities, as NAME:ACTIVITY or all:ACTIVITY:\n" + activities;
  input_rows(out, rules, procedure);
}

}  // namespace

std::string main_help(Words arguments) {
  const PartyOptions options = find_party_options(std::move(arguments));
  std::string out =
      R"(rest resolves a rest or a camp phase for a tabletop game, and says what happened.

Examples:
  rest init --example                 write party.json, ready to rest
  rest long                           a night's rest, with an offer to save
  rest short --ask                    the players choose, and roll their own
  rest edit Mara:hp-=7 stock:torch+=2 between rests
  rest odds long --days 20            twenty nights, as probabilities
  rest long --json | jq .party        for scripts

Usage: rest PROCEDURE [WORD...] [FLAG...]
       rest COMMAND [ARGUMENT...]

Procedures, by system (rest PROCEDURE --help shows its activities and flags):
)";
  for (const std::string_view system : shipped_systems()) {
    row(out, system, procedure_names(load_rules(system)));
  }
  if (const auto own = rules_at_hand(options); own && find_shipped(own->name) == nullptr) {
    row(out, own->name, procedure_names(*own));
  }
  out += "\nCommands:\n";
  for (const Command& command : commands()) {
    row(out, command.name, command.summary);
  }
  out += "\nWords:\n";
  row(out, "WHO:ACTIVITY[=ARGS]", "Choose an activity. WHO is a name, its beginning, or all.");
  row(out, "WHO:FIELD=V", "Edit first; also += and -=. WHO may be stock, setting or party.");
  row(out, "WHO:+CONDITION", "Add a condition, or with - remove it.");
  row(out, "WHO:rolls=6,3", "The faces that this player rolled.");
  return out + "\nExit codes: 0 resolved, 1 refused, 2 usage, 3 bad file, 4 not written.\n";
}

std::string command_help(std::string_view usage, std::string_view about,
                         std::initializer_list<std::string_view> examples,
                         std::span<const Flag> flags) {
  std::string out = "Examples:\n";
  for (const std::string_view example : examples) {
    out += fmt::format("  {}\n", example);
  }
  out += fmt::format("\nUsage: {}\n\n", usage);
  wrap(out, about, 0);
  out += "\nFlags:\n";
  flag_rows(out, flags);
  return out;
}

std::string procedure_help(std::string_view command, const std::string& name,
                           const PartyOptions& options, std::span<const Flag> flags) {
  const CommandLine line =
      command.empty() ? CommandLine{name} : CommandLine{std::string(command), {name}};
  const std::string call = format_command(line, options);
  std::optional<Rules> rules = rules_at_hand(options);
  Names others;
  if (!options.rules && (!rules || rules->find_procedure(fold(name)) == nullptr)) {
    others = systems_with(name);
    if (others.empty()) {
      throw Error(Fault::usage,
                  fmt::format("no system here has a procedure {}; see rest --help", quote(name)));
    }
    rules = load_rules(others.front());
  }
  std::string out;
  if (others.size() > 1) {
    out = fmt::format(
        "Examples:\n  {0}\n  {0} --rules {1} --help\n\nUsage: {0} [WORD...] [FLAG...]\n\n", call,
        others.front());
    out += "Its activities and circumstances depend on the system:\n";
    for (const std::string_view system : others) {
      row(out, system, require_procedure(load_rules(system), name).text);
    }
  } else if (rules) {
    describe_procedure(out, call, *rules, require_procedure(*rules, name));
  }
  out += "\nFlags:\n";
  flag_rows(out, flags);
  return out;
}

}  // namespace rest::cli
