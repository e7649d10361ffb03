#include "text/json_syntax.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <fmt/format.h>

#include "rest/error.hpp"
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
    Telltale{"'", "these are single quotes; JSON needs double ones (\")"},
    Telltale{"```", "this is a Markdown code fence; delete the lines with ```"},
    Telltale{"\u00a0", "this is a no-break space; type an ordinary one"},
    Telltale{"\u200b", "there is an invisible character (U+200B) here; delete it"},
    Telltale{"\ufeff", "there is a stray byte-order mark here; delete it"},
    Telltale{"\u2212", "this is a typographic minus; type -"},
    Telltale{"\u2013", "this is a dash; type -"},
    Telltale{"+", "JSON numbers have no plus sign; drop it, or put the number in quotes"},
    Telltale{"<<<<<<<", "this is an unfinished merge; keep one side and delete the markers"},
    Telltale{"{\\rtf", "this is rich text; save the file as plain text"},
    Telltale{"True", "write true in lower case"},
    Telltale{"False", "write false in lower case"},
    Telltale{"None", "write null for no value"},
};

std::string_view string_cause(std::string_view so_far, std::string_view at) {
  if (so_far.find("\u201d") != std::string_view::npos && (at.empty() || at.front() < ' ')) {
    return curly;
  }
  if (at.empty() || at.front() == '\n' || at.front() == '\r') {
    return "this text has no closing quote on its line; write a line break as \\n";
  }
  if (!is_utf8(so_far) || static_cast<unsigned char>(at.front()) >= 0x80U) {
    return "this text is not UTF-8; save the file as UTF-8";
  }
  if (at.front() < ' ') {
    return "this text has a tab or a control character; write a tab as \\t";
  }
  return "this text has a backslash that starts no escape; write a backslash as \\\\";
}

/// Where the string that starts at `open` ends, or `npos`.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find_first_of("\"\\", open + 1);
  while (at != std::string_view::npos && text[at] == '\\') {
    at = text.find_first_of("\"\\", at + 2);
  }
  return at;
}

}  // namespace

void fail_syntax(const Source& source, std::size_t good_until, std::size_t stopped_at) {
  const std::string_view text = source.text;
  const auto fail = [&](std::size_t offset, std::string_view cause) {
    return Error(Fault::invalid_file,
                 describe({&source, static_cast<std::uint32_t>(offset)}, cause));
  };
  const auto fail_whole = [&](std::string_view cause) {
    return Error(Fault::invalid_file, fmt::format("{}: {}", printable(source.name), cause));
  };
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw fail_whole("this is UTF-16, or not text at all; save it as UTF-8");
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
    throw fail(good_until, "it ends too soon; a closing } or ] is missing");
  }
  if (text[gap] == ',' && (rest.front() == '}' || rest.front() == ']')) {
    throw fail(gap, "JSON allows no trailing comma; delete it");
  }
  for (const Telltale& telltale : telltales) {
    if (rest.starts_with(telltale.start) || text.starts_with(telltale.start)) {
      throw fail(start, telltale.cause);
    }
  }
  if (rest.front() == '"' && closing_quote(text, start) != stopped_at) {
    throw fail(start,
               string_cause(text.substr(start, stopped_at - start), text.substr(stopped_at)));
  }
  if (rest.front() == '}' || rest.front() == ']') {
    throw fail(start,
               separated ? "a value is missing here" : "this bracket closes nothing that is open");
  }
  if (!separated && good_until > 0 && text[good_until - 1] != '{' && text[good_until - 1] != '[') {
    throw fail(start, "a comma or a colon is missing before this, or it is left over");
  }
  throw fail(start, "this is not JSON; keys and text need double quotes");
}

}  // namespace rest::json
