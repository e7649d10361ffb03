#include "cli/prompt.hpp"

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "platform/terminal.hpp"
#include "text/parse.hpp"

namespace rest::cli {

bool at_terminal() {
  using platform::is_terminal;
  using platform::Stream;
  return is_terminal(Stream::input) && is_terminal(Stream::output) && is_terminal(Stream::error);
}

void tell(std::string_view text) {
  std::ignore = platform::write_all(platform::Stream::error, text);
}

std::optional<std::string> try_ask_line(std::string_view question) {
  tell(fmt::format("{} ", question));
  std::string line;
  // A byte at a time, so that what was typed ahead stays for the next question.
  for (char byte = 0; byte != '\n'; line += byte) {
    if (platform::read_input({&byte, 1}) == 0) {
      tell("\n");
      return std::nullopt;
    }
  }
  line.pop_back();
  return std::string(trim(line));
}

std::string ask_line(std::string_view question) {
  std::optional<std::string> line = try_ask_line(question);
  if (!line) {
    throw Error(Fault::usage, "the input ended before the answer; nothing has changed");
  }
  return std::move(*line);
}

bool ask_yes_or_no(std::string_view question, bool usual) {
  return ask(fmt::format("{} [{}]", question, usual ? "Y/n" : "y/N"), [&](std::string_view answer) {
    const std::optional<bool> yes = answer.empty() ? usual : parse_flag(answer);
    if (!yes) {
      throw Error(Fault::usage, "answer y or n");
    }
    return *yes;
  });
}

}  // namespace rest::cli
