#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/campaign.hpp"
#include "rest/text.hpp"

/// The table of commands, from which parsing, help and completion all work.
namespace rest::cli {

class Arguments;

/// A flag. Its value stays text, so that the library reads it as it does in a batch.
struct Option {
  /// "--party".
  std::string_view name;
  /// "FILE". Empty for a switch, which may be given "=yes" or "=no".
  std::string_view value_name;
  std::string_view help;
  /// "-p", if it has one.
  std::string_view short_name;
};

/// A view of one of the rules' inputs.
[[nodiscard]] inline Option as_option(const InputSummary& input) {
  return {input.flag, input.value_name, input.help};
}

/// What a command takes besides flags. With `procedure`, words follow it.
enum class Operands : std::uint8_t { other, words, procedure, rules_action, shell };

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

struct Command {
  std::string_view name;
  /// For the list of commands.
  std::string_view summary;
  /// What stands between its name and its flags.
  std::string_view usage;
  std::string_view description;
  Names examples;
  std::vector<Option> options;
  Operands operands = Operands::other;
  std::size_t most_words = any_number;
  /// Gives the exit code, or throws `Error`.
  int (*run)(Arguments& arguments) = nullptr;
};

/// The built-in ones.
[[nodiscard]] std::span<const Command> commands();
/// What any other name stands for: a procedure of the party's rules. It has no name of its own.
[[nodiscard]] const Command& procedure_command();

/// A subcommand of `rest rules`.
struct RulesAction {
  std::string_view name;
  std::size_t most_words = 0;
  void (*run)(const CommandTarget& target, const Words& words) = nullptr;
};

[[nodiscard]] std::span<const RulesAction> rules_actions();
[[nodiscard]] std::span<const ShippedFile> schemas();

/// The `name` of each entry.
template <class Table>
[[nodiscard]] Names names_in(const Table& table) {
  Names names;
  for (const auto& entry : table) {
    names.push_back(entry.name);
  }
  return names;
}

int run_procedure(Arguments& arguments);
int run_edit(Arguments& arguments);
int run_odds(Arguments& arguments);
int run_batch(Arguments& arguments);
int run_status(Arguments& arguments);
int run_undo(Arguments& arguments);
int run_redo(Arguments& arguments);
int run_note(Arguments& arguments);
int run_log(Arguments& arguments);
int run_init(Arguments& arguments);
int run_import(Arguments& arguments);
int run_rules(Arguments& arguments);
int run_completion(Arguments& arguments);
int run_help(Arguments& arguments);

/// What `--help` prints for the command or procedure that the arguments name.
[[nodiscard]] std::string command_help(const Arguments& arguments);

}  // namespace rest::cli
