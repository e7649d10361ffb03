#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"

/// Each command takes the arguments after its name, and gives the exit code or throws.
namespace rest::cli {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Words arguments);
};

/// The built-in ones. Any other name is a procedure.
[[nodiscard]] std::span<const Command> commands();

int run_procedure(const std::string& name, Words arguments);

int run_import(Words arguments);
int run_init(Words arguments);
int run_batch(Words arguments);
int run_odds(Words arguments);
int run_status(Words arguments);
int run_edit(Words arguments);
int run_undo(Words arguments);
int run_redo(Words arguments);
int run_log(Words arguments);
int run_rules(Words arguments);
int run_completion(Words arguments);

inline constexpr std::array<std::string_view, 6> rules_actions{"list", "show",   "check",
                                                               "new",  "export", "schema"};

}  // namespace rest::cli
