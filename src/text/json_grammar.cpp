#include "text/json_grammar.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "rest/id.hpp"
#include "text/json_syntax.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

constexpr std::string_view word_ends = " \t\r\n,:{}[]\"";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The place that the parser had come to, found by reading its tokens again.
class Standstill {
 public:
  Standstill(std::string_view text, std::size_t good_until, std::size_t next)
      : text_(text), gap_(text.substr(good_until, next - good_until)), next_(next) {
    bool after_colon = false;
    for (std::size_t at = 0; at < good_until; ++at) {
      const char c = text[at];
      if (c <= ' ' || c > '~' || c == ',' || c == ':') {
        after_colon = after_colon || c == ':';
        continue;
      }
      last_at_ = at;
      last_is_key_ = c == '"' && in('{') && !after_colon;
      after_colon = false;
      if (c == '{' || c == '[') {
        open_.push_back(c);
      } else if (c == '}' || c == ']') {
        open_.pop_back();
      } else {
        at = c == '"' ? closing_quote(text, at) : std::min(good_until, word_end(at)) - 1;
      }
      last_ = text.substr(last_at_, at + 1 - last_at_);
    }
  }

  [[nodiscard]] Flaw flaw() const {
    if (last_.empty()) {
      return {next_, "this is not JSON, which would begin with {; delete anything before that"};
    }
    if (open_.empty()) {
      return {next_, "this comes after the end; delete it, or look above for a } too many"};
    }
    if (const auto flaw = broken_token()) {
      return *flaw;
    }
    const auto cause = punctuation_cause();
    return {next_, cause ? *cause : word_cause()};
  }

 private:
  [[nodiscard]] bool in(char bracket) const { return !open_.empty() && open_.back() == bracket; }
  [[nodiscard]] bool after(char mark) const { return gap_.find(mark) != std::string_view::npos; }
  [[nodiscard]] bool wants_key() const { return in('{') && !last_is_key_; }
  [[nodiscard]] std::size_t word_end(std::size_t from) const {
    return std::min(text_.find_first_of(word_ends, from), text_.size());
  }
  [[nodiscard]] std::string_view word_at(std::size_t from) const {
    return text_.substr(from, word_end(from) - from);
  }

  static std::string number_cause(std::string_view word) {
    return fmt::format("{} is not a JSON number; write one like 12 or 0.5, or put it in quotes",
                       quote(word));
  }

  /// The last token looked whole to the parser, but was meant to go on or to end sooner.
  [[nodiscard]] std::optional<Flaw> broken_token() const {
    const char next = text_[next_];
    const bool runs_on =
        gap_.empty() && std::string_view(",:;={}[]").find(next) == std::string_view::npos;
    if (last_.front() == '"' && runs_on) {
      if (const std::size_t curly = last_.find("\u201d"); curly != std::string_view::npos) {
        return Flaw{last_at_ + curly, "this is a curly quote; JSON needs a straight one (\")"};
      }
      return Flaw{last_at_, R"(this text has a quote too few or too many; write one inside as \")"};
    }
    if (is_digit(last_.back()) && runs_on && next != '"') {
      return Flaw{last_at_, number_cause(word_at(last_at_))};
    }
    if (is_digit(last_.back()) && gap_ == "," && is_digit(next) && in('{')) {
      return Flaw{last_at_, "a JSON number has no comma in it; write 1200 or 14.5"};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> punctuation_cause() const {
    const char next = text_[next_];
    const bool closes = next == '}' || next == ']';
    if (last_is_key_ && !after(':')) {
      return fmt::format("a colon and a value must follow the key {}",
                         quote(last_.substr(1, last_.size() - 2)));
    }
    if (last_is_key_) {
      return closes || next == ',' ? std::optional<std::string>("a value is missing here")
                                   : std::nullopt;
    }
    if (closes) {
      return fmt::format("this does not match the {} that is open; a bracket is wrong or missing",
                         open_.back());
    }
    if (next == ':' || after(':')) {
      return in('[') ? "a list in [ ] has no keys; is a ] missing before this one, or a {?"
                     : "this colon follows no key; is a comma or a { missing before it?";
    }
    if (next == ',') {
      return "this comma follows no value; delete it";
    }
    if (!after(',') && last_ != "{" && last_ != "[") {
      return next == ';' ? "write a comma here, not a semicolon" : "a comma is missing before this";
    }
    if (wants_key() && (next == '{' || next == '[')) {
      return "a key is needed here; is a } missing above?";
    }
    return std::nullopt;
  }

  /// For a word with no quotes, where a key or a value belongs.
  [[nodiscard]] std::string word_cause() const {
    const std::string_view word = word_at(next_);
    const std::string key = fold(word);
    if (word.starts_with("...")) {
      return "these dots stand for something that was left out; put it back, or delete them";
    }
    if (text_[next_] == '"') {
      return R"(this text ends in a \u escape that is not whole; write a backslash as \\)";
    }
    if (wants_key()) {
      return fmt::format("the key {} needs double quotes", quote(word));
    }
    if (key == "true" || key == "false" || key == "null") {
      return fmt::format("write {} in lower case", key);
    }
    if (key == "none" || key == "undefined" || key == "nan" || key == "infinity") {
      return fmt::format("JSON has no {}; give a value, or write null for none", quote(word));
    }
    if (word.find_first_of("0123456789.-") == 0) {
      return number_cause(word);
    }
    return fmt::format("the text {} needs double quotes", quote(word));
  }

  std::string_view text_;
  std::string_view gap_;
  std::size_t next_;
  std::string open_;
  std::string_view last_;
  std::size_t last_at_ = 0;
  bool last_is_key_ = false;
};

}  // namespace

Flaw grammar_flaw(std::string_view text, std::size_t good_until, std::size_t next) {
  return Standstill(text, good_until, next).flaw();
}

}  // namespace rest::json
