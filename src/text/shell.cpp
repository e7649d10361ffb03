#include "text/shell.hpp"

#include <algorithm>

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

}  // namespace rest
