#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <utility>

#include "arguments.hpp"
#include "console.hpp"

namespace rest::cli {
namespace {

/// Makes a command's name the first word: `help NAME` is `NAME --help`, and `--help` is `help`.
Words name_first(Words line) {
  if (line.empty() || line.front() == "--help" || line.front() == "-h") {
    line.resize(std::max<std::size_t>(line.size(), 1));
    line.front() = "help";
  } else if (line.front() == "help" && line.size() > 1 && !line[1].starts_with('-')) {
    line.erase(line.begin());
    line.insert(line.begin() + 1, "--help");
  }
  if (line.front().empty() || line.front().starts_with('-')) {
    throw Error(Fault::usage, "a procedure or a command comes first, before " +
                                  quote(line.front()) + "; see rest --help");
  }
  return line;
}

/// Sets `target` as soon as it is known, for the advice that follows an error.
int run(Words line, CommandTarget& target) {
  if (!line.empty() && (line.front() == "--version" || line.front() == "-V")) {
    print("rest " REST_VERSION "\n");
    return 0;
  }
  Arguments arguments(name_first(std::move(line)));
  target = arguments.target();
  if (arguments.is_on("--help")) {
    print(command_help(arguments));
    return 0;
  }
  if (arguments.procedure().empty() && arguments.command().operands != Operands::procedure) {
    // A procedure has further flags, which only its rules know.
    arguments.refuse_unknown_flags();
  }
  arguments.refuse_words_beyond(arguments.command().most_words);
  return arguments.command().run(arguments);
}

int fail(Fault fault, std::string_view message) {
  warn(message);
  return static_cast<int>(fault);
}

}  // namespace
}  // namespace rest::cli

int main(int argc, char** argv) {
  using rest::Fault;
  using rest::cli::fail;
  const auto line = std::span(argv, static_cast<std::size_t>(argc)).subspan(argc > 0 ? 1 : 0);
  rest::CommandTarget target;
  try {
    return rest::cli::run({line.begin(), line.end()}, target);
  } catch (const rest::Error& error) {
    return fail(error.fault(), explain_error(error, target));
  } catch (const std::bad_alloc&) {
    return fail(Fault::cannot_write, "out of memory; try fewer days or characters at a time");
  } catch (const std::exception& error) {
    return fail(Fault::cannot_write, error.what());
  }
}
