#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rest {

/// A call of `rest` to show to the user. Nothing in it is quoted.
struct CommandLine {
  /// A command or a procedure.
  std::string name;
  std::vector<std::string> words;
  std::vector<std::string> flags;

  /// Adds a flag, such as "--seed", and its value. Does nothing if there is no value.
  void add_option(std::string_view flag, const std::optional<std::string>& value);
};

/// The `--party` and `--rules` that a command needs to act on what the user means.
struct CommandTarget {
  std::optional<std::string> party;
  std::optional<std::string> rules;

  [[nodiscard]] std::string file() const { return party.value_or("party.json"); }
  /// The party is standard input or output.
  [[nodiscard]] bool piped() const { return party == "-"; }
};

/// The command, ready to paste into a shell. Every command that `rest` offers is built here.
[[nodiscard]] std::string format_command(CommandLine command, const CommandTarget& target);

}  // namespace rest
