#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rest/error.hpp"

/// Questions for a person. They go to standard error, so that standard output holds only results.
/// Their text must be printable. Ctrl-C ends the process, so ask before writing anything.
namespace rest::cli {

/// Whether a person both types and reads: no stream is a pipe or a file.
[[nodiscard]] bool at_terminal();

/// Shows text, which ends its own lines, beside the questions.
void tell(std::string_view text);

/// Shows the question and a space, and gives the trimmed answer; nothing if the input has ended.
[[nodiscard]] std::optional<std::string> try_ask_line(std::string_view question);

/// The same, but the end of the input throws `Fault::usage`.
[[nodiscard]] std::string ask_line(std::string_view question);

/// Gives what `understand` makes of the answer. While that throws an `Error`, shows its message
/// and asks again.
template <class Understand>
auto ask(std::string_view question, Understand understand) {
  while (true) {
    const std::string answer = ask_line(question);
    try {
      return understand(answer);
    } catch (const Error& error) {
      tell(std::string("  ") + error.what() + "\n");
    }
  }
}

/// Adds "[Y/n]" or "[y/N]" to the question. Enter gives `usual`.
[[nodiscard]] bool ask_yes_or_no(std::string_view question, bool usual);

}  // namespace rest::cli
