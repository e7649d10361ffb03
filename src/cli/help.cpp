#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arguments.hpp"
#include "console.hpp"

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

void option_row(std::string& out, const Option& option) {
  row(out,
      fmt::format("{}{}{}{}{}", option.short_name, option.short_name.empty() ? "" : ", ",
                  option.name, option.value_name.empty() ? "" : " ", option.value_name),
      option.help);
}

std::string page_heading(const std::vector<std::string>& examples, std::string_view usage) {
  return fmt::format("Examples:\n  {}\n\nUsage: {} [FLAG...]\n\n", fmt::join(examples, "\n  "),
                     usage);
}

std::string describe_procedure(const std::string& call, const Rules& system,
                               std::string_view name) {
  const ProcedureSummary procedure = summarize_procedure(system, name);
  Words examples{call, call + " NAME:hp-=6 --json"};
  if (!procedure.simple_activity.empty()) {
    examples.insert(examples.begin() + 1, call + " all:" + printable(procedure.simple_activity));
  }
  std::string out = page_heading(examples, call + " [WORD...]");
  wrap(out, fmt::format("In {}: {}", system.name(), procedure.text), 0);
  if (!procedure.activities.empty()) {
    out += "\nActivities, as NAME:ACTIVITY or all:ACTIVITY:\n";
  }
  for (const auto& [usage, text] : procedure.activities) {
    row(out, usage, text);
  }
  if (!procedure.inputs.empty()) {
    out += "\nThe circumstances (keep one with: rest edit setting:NAME=VALUE):\n";
  }
  for (const InputSummary& input : procedure.inputs) {
    option_row(out, as_option(input));
  }
  return out;
}

/// The procedure in the party's system, or else in the shipped ones that have it.
std::string procedure_help(const Arguments& arguments) {
  const std::string& name = arguments.procedure();
  const std::string command(arguments.command().name);
  const CommandTarget target = arguments.target();
  const std::string call =
      format_command(command.empty() ? CommandLine{name} : CommandLine{command, {name}}, target);
  if (const auto own = try_load_target_rules(target);
      own && (target.rules || own->has_procedure(name))) {
    return describe_procedure(call, *own, name);
  }
  const Names systems = systems_with(name);
  if (systems.empty()) {
    throw Error(Fault::usage,
                fmt::format("no system here has a procedure {}; see rest --help", quote(name)));
  }
  if (systems.size() == 1) {
    return describe_procedure(call, load_rules(systems.front()), name);
  }
  std::string out = page_heading({call, fmt::format("{} --rules {} --help", call, systems.front())},
                                 call + " [WORD...]");
  out += "Its activities and circumstances depend on the system:\n";
  for (const std::string_view system : systems) {
    row(out, system, summarize_procedure(load_rules(system), name).text);
  }
  return out;
}

}  // namespace

std::string command_help(const Arguments& arguments) {
  const Command& command = arguments.command();
  std::string out;
  if (arguments.procedure().empty()) {
    out = page_heading(
        {command.examples.begin(), command.examples.end()},
        fmt::format("rest {}{}{}", command.name, command.usage.empty() ? "" : " ", command.usage));
    wrap(out, command.description, 0);
  } else {
    out = procedure_help(arguments);
  }
  out += "\nFlags:\n";
  for (const Option& option : command.options) {
    option_row(out, option);
  }
  return out;
}

int run_help(Arguments& arguments) {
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
    row(out, system, list_procedures(load_rules(system)));
  }
  if (const auto own = try_load_target_rules(arguments.target());
      own && find_shipped(own->name()) == nullptr) {
    row(out, own->name(), list_procedures(*own));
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
  print(out + "\nExit codes: 0 resolved, 1 refused, 2 usage, 3 bad file, 4 not written.\n");
  return 0;
}

}  // namespace rest::cli
