#include "text/json_errors.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include <fmt/format.h>

#include "rest/id.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

/// Text that begins with `prefix` is broken for this cause.
struct SyntaxHint {
  std::string_view prefix;
  std::string_view cause;
};

constexpr std::string_view comment = "JSON has no comments; delete this one, or keep it as text";
constexpr std::string_view curly = "these are curly quotes; JSON needs straight ones (\")";
constexpr std::string_view utf16 = "this is UTF-16, or not text at all; save it as UTF-8";
constexpr std::string_view web_page = "this is a web page; download the raw file instead";

constexpr auto token_hints = std::to_array<SyntaxHint>({
    {"//", comment},
    {"/*", comment},
    {"#", comment},
    {"\u201c", curly},
    {"\u201d", curly},
    {"\u201e", curly},
    {"\u2018", curly},
    {"\u2019", curly},
    {"\u00ab", curly},
    {"'", "these are single quotes; JSON needs double ones (\")"},
    {"```", "this is a Markdown code fence; delete the lines with ```"},
    {"\u00a0", "this is a no-break space; type an ordinary one"},
    {byte_order_mark, "there is a stray byte-order mark here; delete it"},
    {"\u2212", "this is a typographic minus; type -"},
    {"\u2013", "this is a dash; type -"},
    {"+", "JSON numbers have no plus sign; drop it, or put the number in quotes"},
    {"<<<<<<<", "this is an unfinished merge; keep one side and delete the markers"},
    {"\\\"", "this quote has a backslash before it, as if copied out of other JSON; delete it"},
    {"&quot;", "this is HTML for a quote; type \""},
});

constexpr auto file_hints = std::to_array<SyntaxHint>({
    {"\xff\xfe", utf16},
    {"\xfe\xff", utf16},
    {"{\\rtf", "this is rich text; save the file as plain text"},
    {"PK\x03\x04", "this is a zip archive or an office document, not JSON text"},
    {"\x1f\x8b", "this is compressed with gzip; unpack it first"},
    {"<!", web_page},
    {"<html", web_page},
});

std::optional<std::string_view> find_hint(std::span<const SyntaxHint> hints,
                                          std::string_view text) {
  const auto hint =
      std::ranges::find_if(hints, [&](const auto& each) { return text.starts_with(each.prefix); });
  return hint == hints.end() ? std::nullopt : std::optional(hint->cause);
}

/// Why the file as a whole is not JSON text, if it is not.
std::optional<std::string_view> file_cause(std::string_view text) {
  if (text.substr(0, 2).find('\0') != std::string_view::npos) {
    return utf16;
  }
  if (text.find_first_not_of(" \t\r\n\xef\xbb\xbf") == std::string_view::npos) {
    return "it is empty";
  }
  return find_hint(file_hints, text);
}

/// For a string that the parser gave up on: `so_far` is what it accepted, and `at` what follows.
std::string_view string_cause(std::string_view so_far, std::string_view at) {
  constexpr std::size_t surrogate_pair = 12;
  if (so_far.find("\u201d") != std::string_view::npos && (at.empty() || at.front() < ' ')) {
    return curly;
  }
  if (at.empty()) {
    return "it ends in the middle of this text; was it cut short?";
  }
  if (at.front() == '\n' || at.front() == '\r') {
    return "this text has no closing quote on its line; write a line break as \\n";
  }
  if (!is_utf8(so_far) || static_cast<unsigned char>(at.front()) >= 0x80U) {
    return "this text is not UTF-8; save the file as UTF-8";
  }
  if (at.front() < ' ') {
    return "this text has a tab or a control character; write a tab as \\t";
  }
  if (so_far.find("\\ud", so_far.size() - std::min(so_far.size(), surrogate_pair)) !=
      std::string_view::npos) {
    return "this text has half of a \\u pair, as when an emoji is cut in two; delete it";
  }
  return "this text has a backslash that starts no escape; write a backslash as \\\\";
}

/// For a word with no quotes, where a key or a value belongs.
std::string word_cause(std::string_view rest, bool wants_key) {
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:{}[]\""));
  const std::string key = fold(word);
  if (word.starts_with("...")) {
    return "these dots stand for something that was left out; put it back, or delete them";
  }
  if (rest.front() == '"') {
    return R"(this text ends in a \u escape that is not whole; write a backslash as \\)";
  }
  if (wants_key) {
    return fmt::format("the key {} needs double quotes", quote(word));
  }
  if (key == "true" || key == "false" || key == "null") {
    return fmt::format("write {} in lower case", key);
  }
  if (key == "none" || key == "undefined" || key == "nan" || key == "infinity") {
    return fmt::format("JSON has no {}; give a value, or write null for none", quote(word));
  }
  if (word.find_first_of("0123456789.-") == 0) {
    return fmt::format("{} is not a JSON number; write one like 12 or 0.5, or put it in quotes",
                       quote(word));
  }
  return fmt::format("the text {} needs double quotes", quote(word));
}

/// Splits the text at the failure into the last good token, the gap after it, and the rest, and
/// tries the causes from the most specific to the least.
class Diagnosis {
 public:
  Diagnosis(const Source& source, const ParseErrorContext& context)
      : source_(&source), context_(context), text_(source.text) {
    const auto skip_blanks = [&](std::size_t from) {
      return std::min(text_.find_first_not_of(" \t\r\n", from), text_.size());
    };
    std::size_t next = skip_blanks(context.token_end);
    if (next < context.stopped_at && (text_[next] == ',' || text_[next] == ':')) {
      separator_ = text_.substr(next, 1);
      next = skip_blanks(next + 1);
    }
    token_ = text_.substr(context.token_begin, context.token_end - context.token_begin);
    gap_ = text_.substr(context.token_end, next - context.token_end);
    rest_ = text_.substr(next);
  }

  [[nodiscard]] Error error() const {
    if (rest_.empty()) {
      return at(gap_, "it ends too soon; it was cut short, or a closing } or ] is missing");
    }
    if (separator_ == "," && closes()) {
      return at(separator_, "JSON allows no trailing comma; delete it");
    }
    if (const auto cause = next_token_cause()) {
      return at(rest_, *cause);
    }
    if (const auto error = last_token_error()) {
      return *error;
    }
    const auto cause = punctuation_cause();
    return at(rest_, cause ? *cause : word_cause(rest_, wants_key()));
  }

 private:
  [[nodiscard]] Index offset_of(std::string_view part) const {
    return static_cast<Index>(part.data() - text_.data());
  }
  [[nodiscard]] Error at(std::string_view part, std::string_view cause) const {
    return error_at({source_, offset_of(part)}, cause);
  }
  [[nodiscard]] bool closes() const { return rest_.front() == '}' || rest_.front() == ']'; }
  [[nodiscard]] bool wants_key() const {
    return context_.open_bracket == '{' && !context_.token_is_key;
  }

  /// What follows is no token, or is outside the document.
  [[nodiscard]] std::optional<std::string> next_token_cause() const {
    if (const auto hint = find_hint(token_hints, rest_)) {
      return std::string(*hint);
    }
    const std::size_t read = context_.stopped_at - offset_of(rest_);
    if (rest_.front() == '"' && !(gap_.empty() && token_.ends_with('"')) &&
        (closing_quote(rest_, 0) != read || !is_utf8(rest_.substr(0, read)))) {
      return std::string(string_cause(rest_.substr(0, read), rest_.substr(read)));
    }
    const std::optional<char32_t> point = first_code_point(rest_);
    if (!point) {
      return "this is not UTF-8; save the file as UTF-8";
    }
    // Such a character may be invisible, or look like punctuation. A letter begins a bare word.
    if ((*point < ' ' || *point > '~') && !is_letter(*point)) {
      return fmt::format("the character U+{:04X} cannot stand outside quotes; delete or retype it",
                         static_cast<unsigned>(*point));
    }
    if (read == rest_.size() && context_.token_end > 0) {
      return "it ends in the middle of this value; was it cut short?";
    }
    if (token_.empty()) {
      return "this is not JSON, which would begin with {; delete anything before that";
    }
    if (context_.open_bracket == 0) {
      return "this comes after the end; delete it, or look above for a } too many";
    }
    return std::nullopt;
  }

  /// The last token looked whole to the parser, but was meant to go on or to end sooner.
  [[nodiscard]] std::optional<Error> last_token_error() const {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const bool runs_on = gap_.empty() && rest_.substr(0, 1).find_first_of(",:;={}[]") != 0;
    if (token_.front() == '"' && runs_on) {
      if (const std::size_t found = token_.find("\u201d"); found != std::string_view::npos) {
        return at(token_.substr(found), "this is a curly quote; JSON needs a straight one (\")");
      }
      return at(token_, R"(this text has a quote too few or too many; write one inside as \")");
    }
    if (is_digit(token_.back()) && runs_on && rest_.front() != '"') {
      return at(token_, word_cause(text_.substr(context_.token_begin), false));
    }
    if (is_digit(token_.back()) && gap_ == "," && is_digit(rest_.front()) && wants_key()) {
      return at(token_, "a JSON number has no comma in it; write 1200 or 14.5");
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> punctuation_cause() const {
    const char next = rest_.front();
    if (context_.token_is_key && separator_ != ":") {
      return fmt::format("a colon and a value must follow the key {}",
                         quote(token_.substr(1, token_.size() - 2)));
    }
    if (context_.token_is_key) {
      return closes() || next == ',' ? std::optional<std::string>("a value is missing here")
                                     : std::nullopt;
    }
    if (closes()) {
      return fmt::format("this does not match the {} that is open; a bracket is wrong or missing",
                         context_.open_bracket);
    }
    if (next == ':' || separator_ == ":") {
      return wants_key() ? "this colon follows no key; is a comma or a { missing before it?"
                         : "a list in [ ] has no keys; is a ] missing before this one, or a {?";
    }
    if (next == ',') {
      return "this comma follows no value; delete it";
    }
    if (separator_.empty() && token_ != "{" && token_ != "[") {
      return next == ';' ? "write a comma here, not a semicolon" : "a comma is missing before this";
    }
    if (wants_key() && (next == '{' || next == '[')) {
      return "a key is needed here; is a } missing above?";
    }
    return std::nullopt;
  }

  const Source* source_;
  ParseErrorContext context_;
  std::string_view text_;
  std::string_view token_;
  /// Blanks, and the separator.
  std::string_view gap_;
  /// A comma or colon that the parser accepted, or empty.
  std::string_view separator_;
  std::string_view rest_;
};

}  // namespace

std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find_first_of("\"\\", open + 1);
  while (at != std::string_view::npos && text[at] == '\\') {
    at = text.find_first_of("\"\\", at + 2);
  }
  return at;
}

Error syntax_error(const Source& source, const ParseErrorContext& context) {
  if (const auto cause = file_cause(source.text)) {
    return Error(Fault::invalid_file, fmt::format("{}: {}", printable(source.name), *cause))
        .at({source.name});
  }
  return Diagnosis(source, context).error();
}

}  // namespace rest::json
