#include "console.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "line_editor.hpp"
#include "rest/terminal.hpp"

namespace rest::cli {
namespace {

using platform::is_terminal;
using platform::Stream;

constexpr std::string_view erase_line = "\r\x1b[K";

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<std::string> read_plain_line(std::string_view prompt) {
  tell(prompt);
  std::string line;
  // A byte at a time, so that what was typed ahead stays for the next question.
  for (char byte = 0; platform::read_input({&byte, 1}) != 0; line += byte) {
    if (byte == '\n') {
      return line;
    }
  }
  return std::nullopt;
}

std::optional<std::string> read_answer(std::string_view question, const Completer& complete) {
  const std::string prompt = std::string(question) + " ";
  const bool edits = is_terminal(Stream::input) && is_terminal(Stream::error);
  auto line = edits ? edit_line(prompt, complete) : read_plain_line(prompt);
  tell(line && is_terminal(Stream::input) ? "" : "\n");
  return line;
}

}  // namespace

void print(std::string_view text) {
  if (const std::error_code cause = platform::write_all(Stream::output, text)) {
    throw output_error(cause);
  }
}

Error output_error(std::error_code cause) {
  return {Fault::cannot_write, "cannot write to standard output: " + cause.message()};
}

void tell(std::string_view text) { std::ignore = platform::write_all(Stream::error, text); }

void warn(std::string_view message) {
  // In pieces, since it may be reporting that memory has run out.
  tell("rest: ");
  tell(message);
  tell("\n");
}

Style output_style(Format format) {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t widest = 100;
  Style style{.format = format};
  if (is_terminal(Stream::output)) {
    style.colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    style.width = std::clamp(platform::terminal_width().value_or(style.width), narrowest, widest);
  }
  return style;
}

Console standard_console(Format format) {
  return {print, tell, read_answer,
          is_terminal(Stream::input) && is_terminal(Stream::output) && is_terminal(Stream::error),
          output_style(format)};
}

ProgressLine::~ProgressLine() { tell(shown_ ? erase_line : ""); }

void ProgressLine::show(std::string_view text) {
  constexpr std::chrono::milliseconds interval(250);
  if (const auto now = std::chrono::steady_clock::now(); now - updated_ >= interval) {
    updated_ = now;
    shown_ = is_terminal(Stream::error);
    tell(shown_ ? std::string(erase_line).append(text) : "");
  }
}

}  // namespace rest::cli
