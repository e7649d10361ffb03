#include "cli/retype.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "text/shell.hpp"

namespace rest::cli {
namespace {

bool starts_with_dash(const std::string& word) { return word.starts_with('-'); }

void spell_out(Words& flags, const std::string& name, const std::optional<std::string>& value) {
  if (value && starts_with_dash(*value)) {
    flags.push_back("--" + name + "=" + *value);
  } else if (value) {
    flags.insert(flags.end(), {"--" + name, *value});
  }
}

Words typed_flags(const Script& script, const PartyOptions& options) {
  const Call& call = script.call;
  Words flags;
  spell_out(flags, "rules", options.rules);
  for (const auto& [name, value] : call.inputs) {
    // An input may be a switch, which takes its value only after "=".
    flags.push_back(fmt::format("--{}={}", name, value));
  }
  spell_out(flags, "days", call.days);
  spell_out(flags, "only", call.only);
  for (const std::string& words : call.encounters) {
    spell_out(flags, "encounter", words);
  }
  spell_out(flags, "more-dice", script.answers);
  spell_out(flags, "rolls", call.rolls);
  spell_out(flags, "dice", call.dice);
  spell_out(flags, "seed", call.seed);
  spell_out(flags, "party", options.party);
  return flags;
}

}  // namespace

std::string retype(const Script& script, const PartyOptions& options, const Words& more_flags) {
  const Call& call = script.call;
  Words flags = typed_flags(script, options);
  flags.insert(flags.end(), more_flags.begin(), more_flags.end());
  Words words{"rest", call.procedure.empty() ? "edit" : call.procedure};
  if (std::ranges::any_of(call.words, starts_with_dash)) {
    words.insert(words.end(), flags.begin(), flags.end());
    words.emplace_back("--");
    flags.clear();
  }
  words.insert(words.end(), call.words.begin(), call.words.end());
  words.insert(words.end(), flags.begin(), flags.end());
  return shell_command(words);
}

std::string retype_command(Words words, const PartyOptions& options) {
  words.insert(words.begin(), "rest");
  spell_out(words, "party", options.party);
  return shell_command(words);
}

}  // namespace rest::cli
