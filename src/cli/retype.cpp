#include "cli/retype.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "text/shell.hpp"

namespace rest::cli {
namespace {

bool looks_like_flag(const std::string& word) { return word.starts_with('-'); }

void add_flag(Words& flags, const std::string& name, const std::optional<std::string>& value) {
  if (value && looks_like_flag(*value)) {
    flags.push_back("--" + name + "=" + *value);
  } else if (value) {
    flags.insert(flags.end(), {"--" + name, *value});
  }
}

Words flags_of(const Script& script, const PartyOptions& options) {
  const Call& call = script.call;
  Words flags;
  add_flag(flags, "rules", options.rules);
  for (const auto& [name, value] : call.inputs) {
    // An input may be a switch, which takes its value only after "=".
    flags.push_back(fmt::format("--{}={}", name, value));
  }
  add_flag(flags, "days", call.days);
  add_flag(flags, "only", call.only);
  for (const std::string& words : call.encounters) {
    add_flag(flags, "encounter", words);
  }
  add_flag(flags, "more-dice", script.answers);
  add_flag(flags, "rolls", call.rolls);
  add_flag(flags, "dice", call.dice);
  add_flag(flags, "seed", call.seed);
  add_flag(flags, "party", options.party);
  return flags;
}

}  // namespace

std::string retype(const Script& script, const PartyOptions& options, const Words& more_flags) {
  const Call& call = script.call;
  Words flags = flags_of(script, options);
  flags.insert(flags.end(), more_flags.begin(), more_flags.end());
  Words words{"rest", call.procedure.empty() ? "edit" : call.procedure};
  if (std::ranges::any_of(call.words, looks_like_flag)) {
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
  add_flag(words, "party", options.party);
  return shell_command(words);
}

}  // namespace rest::cli
