#include "text/json_syntax.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <utf8proc.h>

#include "rest/error.hpp"
#include "text/json_grammar.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

constexpr std::string_view blanks = " \t\r\n";

struct Telltale {
  std::string_view start;
  std::string_view cause;
};

constexpr std::string_view comment = "JSON has no comments; delete this one, or keep it as text";
constexpr std::string_view curly = "these are curly quotes; JSON needs straight ones (\")";
constexpr std::array telltales{
    Telltale{"//", comment},
    Telltale{"/*", comment},
    Telltale{"#", comment},
    Telltale{"\u201c", curly},
    Telltale{"\u201d", curly},
    Telltale{"\u201e", curly},
    Telltale{"\u2018", curly},
    Telltale{"\u2019", curly},
    Telltale{"\u00ab", curly},
    Telltale{"'", "these are single quotes; JSON needs double ones (\")"},
    Telltale{"```", "this is a Markdown code fence; delete the lines with ```"},
    Telltale{"\u00a0", "this is a no-break space; type an ordinary one"},
    Telltale{"\ufeff", "there is a stray byte-order mark here; delete it"},
    Telltale{"\u2212", "this is a typographic minus; type -"},
    Telltale{"\u2013", "this is a dash; type -"},
    Telltale{"+", "JSON numbers have no plus sign; drop it, or put the number in quotes"},
    Telltale{"<<<<<<<", "this is an unfinished merge; keep one side and delete the markers"},
    Telltale{"\\\"",
             "this quote has a backslash before it, as if copied out of other JSON; delete it"},
    Telltale{"&quot;", "this is HTML for a quote; type \""},
};

/// How files of other kinds begin.
constexpr std::array signatures{
    Telltale{"{\\rtf", "this is rich text; save the file as plain text"},
    Telltale{"PK\x03\x04", "this is a zip archive or an office document, not JSON text"},
    Telltale{"\x1f\x8b", "this is compressed with gzip; unpack it first"},
    Telltale{"<!", "this is a web page; download the raw file instead"},
    Telltale{"<html", "this is a web page; download the raw file instead"},
};

/// Outside quotes JSON is plain ASCII. Anything else may be invisible or look like what belongs.
std::optional<std::string> stray_character_cause(std::string_view rest) {
  if (rest.front() >= ' ' && rest.front() <= '~') {
    return std::nullopt;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  std::memcpy(bytes.data(), rest.data(), std::min(rest.size(), bytes.size()));
  utf8proc_int32_t point = 0;
  if (utf8proc_iterate(bytes.data(), bytes.size(), &point) < 0) {
    return "this is not UTF-8; save the file as UTF-8";
  }
  if (utf8proc_category(point) <= UTF8PROC_CATEGORY_LO) {
    return std::nullopt;  // A letter begins a word that lacks its quotes.
  }
  return fmt::format("the character U+{:04X} cannot stand outside quotes; delete or retype it",
                     point);
}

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

}  // namespace

std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find_first_of("\"\\", open + 1);
  while (at != std::string_view::npos && text[at] == '\\') {
    at = text.find_first_of("\"\\", at + 2);
  }
  return at;
}

void fail_syntax(const Source& source, std::size_t good_until, std::size_t stopped_at) {
  const std::string_view text = source.text;
  const auto fail = [&](std::size_t offset, std::string_view cause) {
    return error_at({&source, static_cast<std::uint32_t>(offset)}, cause);
  };
  const auto fail_whole = [&](std::string_view cause) {
    return Error(Fault::invalid_file, fmt::format("{}: {}", printable(source.name), cause))
        .at({source.name});
  };
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw fail_whole("this is UTF-16, or not text at all; save it as UTF-8");
  }
  for (const Telltale& signature : signatures) {
    if (text.starts_with(signature.start)) {
      throw fail_whole(signature.cause);
    }
  }
  const auto skip_blanks = [&](std::size_t from) {
    return std::min(text.find_first_not_of(blanks, from), text.size());
  };
  const std::size_t gap = skip_blanks(good_until);
  const bool separated = gap < stopped_at && (text[gap] == ',' || text[gap] == ':');
  const std::size_t start = separated ? skip_blanks(gap + 1) : gap;
  const std::string_view rest = text.substr(start);

  if (rest.empty()) {
    if (text.find_first_not_of(" \t\r\n\xef\xbb\xbf") == std::string_view::npos) {
      throw fail_whole("it is empty");
    }
    throw fail(good_until, "it ends too soon; it was cut short, or a closing } or ] is missing");
  }
  if (text[gap] == ',' && (rest.front() == '}' || rest.front() == ']')) {
    throw fail(gap, "JSON allows no trailing comma; delete it");
  }
  for (const Telltale& telltale : telltales) {
    if (rest.starts_with(telltale.start)) {
      throw fail(start, telltale.cause);
    }
  }
  const bool follows_text = start > 0 && text[start - 1] == '"';
  const std::string_view so_far = text.substr(start, stopped_at - start);
  if (rest.front() == '"' && !follows_text &&
      (closing_quote(text, start) != stopped_at || !is_utf8(so_far))) {
    throw fail(start, string_cause(so_far, text.substr(stopped_at)));
  }
  if (const auto cause = stray_character_cause(rest)) {
    throw fail(start, *cause);
  }
  if (stopped_at == text.size() && good_until > 0) {
    throw fail(start, "it ends in the middle of this value; was it cut short?");
  }
  const Flaw flaw = grammar_flaw(text, good_until, start);
  throw fail(flaw.at, flaw.cause);
}

}  // namespace rest::json
