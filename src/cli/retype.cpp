#include "cli/retype.hpp"

#include <fmt/format.h>

namespace rest::cli {

CommandLine retype(const Script& script) {
  const Call& call = script.call;
  CommandLine command{call.procedure.empty() ? "edit" : call.procedure, call.words};
  for (const auto& [name, value] : call.inputs) {
    // An input may be a switch, which takes its value only after "=".
    command.flags.push_back(fmt::format("--{}={}", name, value));
  }
  command.add_option("--days", call.days);
  command.add_option("--only", call.only);
  for (const std::string& words : call.encounters) {
    command.add_option("--encounter", words);
  }
  command.add_option("--more-dice", script.answers);
  command.add_option("--rolls", call.rolls);
  command.add_option("--dice", call.dice);
  command.add_option("--seed", call.seed);
  return command;
}

}  // namespace rest::cli
