#include <algorithm>
#include <array>
#include <exception>
#include <new>
#include <span>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "rest/app.hpp"
#include "rest/error.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

int run(Words arguments) {
  const std::string name = arguments.empty() ? "--help" : arguments.front();
  arguments.erase(arguments.begin(), arguments.begin() + (arguments.empty() ? 0 : 1));
  if (name == "--version" || name == "-V") {
    print("rest " REST_VERSION "\n");
    return 0;
  }
  if (name == "help" && !arguments.empty()) {
    arguments.emplace_back("--help");
    return run(std::move(arguments));
  }
  if (name == "--help" || name == "-h" || name == "help") {
    print(main_help(std::move(arguments)));
    return 0;
  }
  if (name.starts_with('-') || name.empty()) {
    throw Error(Fault::usage, "a procedure or a command comes first, before " + quote(name) +
                                  "; see rest --help");
  }
  const auto command = std::ranges::find(commands(), name, &Command::name);
  return command != commands().end() ? command->run(std::move(arguments))
                                     : run_procedure(name, std::move(arguments));
}

/// The error's message, with any command in it made out for the party that the arguments name.
std::string explain(const Error& error, Words arguments) {
  try {
    return explain_error(error, find_party_options(std::move(arguments)));
  } catch (const Error&) {
    return error.what();
  }
}

int fail(Fault fault, const char* message) {
  for (const char* const piece : {"rest: ", message, "\n"}) {
    tell(piece);
  }
  return static_cast<int>(fault);
}

}  // namespace

std::span<const Command> commands() {
  static constexpr std::array all{
      Command{"status", "The party at a glance, with warnings.", run_status},
      Command{"edit", "Change the party between rests, and save.", run_edit},
      Command{"undo", "Go back a step: a save, a hand edit or a deletion.", run_undo},
      Command{"redo", "Go forward again, or bring back any step.", run_redo},
      Command{"log", "List the steps, or print one's report again.", run_log},
      Command{"odds", "Run a procedure many times, and print probabilities.", run_odds},
      Command{"batch", "Answer JSON requests, one to a line.", run_batch},
      Command{"init", "Write a new party: by questions, from words, or an example.", run_init},
      Command{"import", "Build or refresh a party from Foundry VTT actors.", run_import},
      Command{"rules", "List, show, check, start or export rule files.", run_rules},
      Command{"completion", "Print a completion script for bash, zsh or fish.", run_completion},
  };
  return all;
}

}  // namespace rest::cli

int main(int argc, char** argv) {
  using rest::Fault;
  const auto arguments = std::span(argv, static_cast<std::size_t>(argc)).subspan(argc > 0 ? 1 : 0);
  try {
    return rest::cli::run({arguments.begin(), arguments.end()});
  } catch (const rest::Error& error) {
    return rest::cli::fail(error.fault(),
                           rest::cli::explain(error, {arguments.begin(), arguments.end()}).c_str());
  } catch (const std::bad_alloc&) {
    return rest::cli::fail(Fault::cannot_write,
                           "out of memory; try fewer days or characters at a time");
  } catch (const std::exception& error) {
    return rest::cli::fail(Fault::cannot_write, error.what());
  }
}
