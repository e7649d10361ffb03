#include "request/word.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {

void Word::fail(std::string_view cause) const {
  throw Error(Fault::usage, fmt::format("{}: {}", quote(text), cause));
}

Word split_word(std::string_view text) {
  Word word{.text = text};
  if (!is_utf8(text)) {
    word.fail("this is not UTF-8 text");
  }
  const std::size_t equals = text.find('=');
  std::string_view head = trim(text.substr(0, equals));
  if (equals != std::string_view::npos) {
    word.value = trim(text.substr(equals + 1));
    if (head.ends_with('+') || head.ends_with('-')) {
      word.op = head.ends_with('+') ? Edit::Op::add : Edit::Op::subtract;
      head.remove_suffix(1);
    }
  }
  if (const std::size_t colon = head.find(':'); colon != std::string_view::npos) {
    word.who = trim(head.substr(0, colon));
    head = trim(head.substr(colon + 1));
  }
  if (head.starts_with('+') || head.starts_with('-')) {
    word.sign = head.front();
    head.remove_prefix(1);
    if (word.value && word.sign == '-') {
      word.fail("after - comes a name alone, with no =");
    }
  }
  word.name = trim(head);
  if (word.name.empty()) {
    word.fail("a word is WHO:ACTIVITY or WHO:FIELD=VALUE, with no space after the colon");
  }
  return word;
}

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && trim({&c, 1}).empty()) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

std::string name_in_words(const Character& character) {
  std::string name = character.id.text;
  std::erase_if(
      name, [](char c) { return std::string_view(" :,\"'").find(c) != std::string_view::npos; });
  // Folding drops control characters, which could not be typed.
  const std::string& typed =
      name == printable(name) && !name.starts_with('-') ? name : character.id.key;
  // A word cannot have "=" in its WHO, but a prefix of the name is enough.
  return typed.substr(0, typed.find('='));
}

}  // namespace rest
