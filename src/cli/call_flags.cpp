#include "cli/call_flags.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "rest/error.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

std::string value_name(const Parameter& input) {
  // clang-format off
  switch (input.kind) {
    case Parameter::Kind::flag:   return "";
    case Parameter::Kind::time:   return "HOURS";
    case Parameter::Kind::die:    return "DIE";
    case Parameter::Kind::choice: return "NAME";
    default:                      return "N";
  }
  // clang-format on
}

/// A word that is no procedure of the party's system may be a slip for a command.
void refuse_misspelt_command(const std::string& word, const Rules* rules) {
  Names names = rules != nullptr ? names_of(rules->procedures) : Names();
  if (!did_you_mean(word, names).empty() || !systems_with(word).empty()) {
    return;
  }
  std::vector<Rules> shipped;
  for (const std::string_view system : rules == nullptr ? shipped_systems() : Names()) {
    std::ranges::copy(names_of(shipped.emplace_back(load_rules(system)).procedures),
                      std::back_inserter(names));
  }
  std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
  if (const std::string fix = did_you_mean(word, names); !fix.empty() || rules == nullptr) {
    throw Error(Fault::usage, fmt::format("unknown command {}{}", quote(word),
                                          fix.empty() ? "; see rest --help" : fix));
  }
}

}  // namespace

void add_call_flags(Flags& flags, Call& call) {
  flags.push_back({"--days", "N", "That many in a row. Edits apply once, and activities every day.",
                   &call.days});
  flags.push_back({"--only", "A,B", "Only these characters take part.", &call.only});
  flags.push_back({"--encounter", "WORDS",
                   "What a fight in the night did: 'Ann:hp-=6 Bo:+poisoned', and stressful=no if "
                   "so. Once for each encounter.",
                   &call.encounters});
  flags.push_back(
      {"--seed", "N", "The same seed, files and words give the same outcome.", &call.seed});
  flags.push_back({"--rolls", "14,3", "Every face, in the order rolled.", &call.rolls});
  flags.push_back(
      {"--dice", "min|max", "Every die shows its lowest or its highest face.", &call.dice});
}

Flags input_flags(const Rules& rules, std::vector<std::optional<std::string>>& values) {
  values.assign(rules.inputs.size() + 1, std::nullopt);
  Flags flags{
      {"--hours", "HOURS", "How long it lasts. Default: the least that it can.", values.data()}};
  for (const Parameter& input : rules.inputs) {
    flags.push_back(
        {flag_of(input), value_name(input), std::string(input.text), &values[flags.size()]});
  }
  return flags;
}

void read_inputs_and_words(Words arguments, const Rules& rules, const Flags& first, Call& call) {
  std::vector<std::optional<std::string>> values;
  Flags flags = input_flags(rules, values);
  arguments = take_flags(std::move(arguments), flags);
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (const auto& value = values[index]) {
      call.inputs.emplace_back(flags[index].names.substr(2), *value);
    }
  }
  flags.insert(flags.end(), first.begin(), first.end());
  call.words = only_words(std::move(arguments), call.procedure, flags);
}

Campaign open_for(const Call& call, const PartyOptions& options) {
  std::error_code ignored;
  if (!options.piped() && !options.party && !options.rules &&
      !std::filesystem::exists(options.path(), ignored)) {
    refuse_misspelt_command(call.procedure, nullptr);
  }
  Campaign campaign = open_campaign(read_party_source(options), options, call.procedure);
  if (campaign.rules->find_procedure(fold(call.procedure)) == nullptr) {
    refuse_misspelt_command(call.procedure, campaign.rules.get());
    require_procedure(*campaign.rules, call.procedure);
  }
  return campaign;
}

}  // namespace rest::cli
