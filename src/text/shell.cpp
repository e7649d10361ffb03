#include "text/shell.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest {
namespace {

bool is_plain(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view("_-+=:,./@").find(c) != std::string_view::npos;
}

std::string in_quotes(std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    // fish reads a backslash inside quotes as an escape, so that too stands outside them.
    word += c == '\'' || c == '\\' ? fmt::format("'\\{}'", c) : std::string(1, c);
  }
  return word + "'";
}

std::string in_escapes(std::string_view text) {
  std::string word = "$'";
  for (const char c : text) {
    word +=
        is_plain(c) ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return word + "'";
}

}  // namespace

std::string shell_word(std::string_view text) {
  // zsh takes a word that begins with "=" for the path of a command.
  if (!text.empty() && text.front() != '=' && std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  return printable(text) == text ? in_quotes(text) : in_escapes(text);
}

std::string shell_command(std::span<const std::string> words) {
  std::string command;
  for (const std::string& word : words) {
    command += command.empty() ? "" : " ";
    command += shell_word(word);
  }
  return command;
}

std::vector<std::string> split_shell_line(std::string_view line) {
  std::vector<std::string> words(1);
  char open_quote = 0;
  bool escaped = false;
  for (const char c : line) {
    const bool literal = std::exchange(escaped, false);
    if (!literal && c == '\\' && open_quote != '\'') {
      escaped = true;
    } else if (!literal && (c == open_quote || (open_quote == 0 && (c == '\'' || c == '"')))) {
      open_quote = c == open_quote ? '\0' : c;
    } else if (literal || open_quote != 0 || c != ' ') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace rest
