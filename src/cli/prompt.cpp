#include "cli/prompt.hpp"

#include <cstdio>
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
  std::ignore = std::fflush(stdout);
  std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
}

std::optional<std::string> try_ask_line(std::string_view question) {
  tell(fmt::format("{} ", question));
  std::string line;
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) {
      tell("\n");
      return std::nullopt;
    }
    line += static_cast<char>(c);
  }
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
