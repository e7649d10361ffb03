#include "rest/command_line.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "text/shell.hpp"

namespace rest {
namespace {

bool looks_like_flag(const std::string& word) { return word.size() > 1 && word.starts_with('-'); }

}  // namespace

void CommandLine::add_option(std::string_view flag, const std::optional<std::string>& value) {
  if (value && looks_like_flag(*value)) {
    flags.push_back(fmt::format("{}={}", flag == "-p" ? "--party" : flag, *value));
  } else if (value) {
    flags.insert(flags.end(), {std::string(flag), *value});
  }
}

std::string format_command(CommandLine command, const CommandTarget& target) {
  if (command.name != "undo" && command.name != "redo" && command.name != "log") {
    command.add_option("--rules", target.rules);
  }
  command.add_option("-p", target.party);
  std::vector<std::string> line{"rest", command.name};
  const auto append = [&](const auto& more) { line.insert(line.end(), more.begin(), more.end()); };
  if (std::ranges::any_of(command.words, looks_like_flag)) {
    append(command.flags);
    line.emplace_back("--");
    append(command.words);
  } else {
    append(command.words);
    append(command.flags);
  }
  return shell_command(line);
}

std::string format_error(const Error& error, const CommandTarget& target) {
  const Remedy* const remedy = error.remedy();
  return remedy == nullptr ? error.what()
                           : fmt::format("{}\n{}: {}", error.what(), remedy->purpose,
                                         format_command(remedy->command, target));
}

}  // namespace rest
