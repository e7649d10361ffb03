#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rest/app.hpp"

/// Questions must be printable. Ctrl-C ends the process, so ask before writing anything.
namespace rest::app {

/// The trimmed answer. Throws `Fault::usage` if the input has ended.
[[nodiscard]] std::string ask_line(const Console& console, std::string_view question);

/// Gives what `parse` makes of the answer. While that throws an `Error`, shows its message and asks
/// again.
template <class Parse>
auto ask(const Console& console, std::string_view question, Parse parse) {
  while (true) {
    const std::string answer = ask_line(console, question);
    try {
      return parse(answer);
    } catch (const Error& error) {
      console.tell(std::string("  ") + error.what() + "\n");
    }
  }
}

/// Adds "[Y/n]" or "[y/N]" to the question. Enter gives `usual`.
[[nodiscard]] bool ask_yes_or_no(const Console& console, std::string_view question, bool usual);

/// Unlocks the store, shows its warnings and prints the text. If that fails, takes the change back.
void announce_change(const Console& console, std::optional<Store>& store, const Receipt& change,
                     std::string_view text);

}  // namespace rest::app
