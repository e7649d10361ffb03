#include "text/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <utf8proc.h>

#include "rest/id.hpp"
#include "text/fold.hpp"

namespace rest {
namespace {

using CodePoint = utf8proc_int32_t;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): utf8proc takes unsigned bytes.
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// One character, or one byte that is not UTF-8 and so has no code point.
struct Utf8Char {
  std::string_view bytes;
  std::optional<CodePoint> point;
};

Utf8Char take_character(std::string_view& text) {
  CodePoint point = 0;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
  const Utf8Char next = size > 0 ? Utf8Char{text.substr(0, static_cast<std::size_t>(size)), point}
                                 : Utf8Char{text.substr(0, 1), std::nullopt};
  text.remove_prefix(next.bytes.size());
  return next;
}

bool is_separator(CodePoint point) {
  const auto category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_CC ||
         (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
         (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

bool controls_terminal(CodePoint point) {
  const auto category = utf8proc_category(point);
  const bool reorders =
      (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || reorders;
}

/// With no early exit, so that the compiler can test many bytes at once.
bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) {
    bits |= static_cast<unsigned char>(c);
  }
  return bits < 0x80U;
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// What each ASCII character folds to; 0 for those that are dropped.
constexpr auto ascii_folds = [] {
  std::array<char, 128> folds{};
  for (const char c : std::string_view("0123456789abcdefghijklmnopqrstuvwxyz$+<=>^`|~")) {
    folds.at(static_cast<std::size_t>(c)) = c;
  }
  for (std::size_t upper = 'A'; upper <= 'Z'; ++upper) {
    folds.at(upper) = folds.at(upper - 'A' + 'a');
  }
  return folds;
}();

std::string fold_unicode(std::string_view text) {
  constexpr auto options =
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  const std::string normal(mapped, mapped + std::max<utf8proc_ssize_t>(size, 0));
  std::string key;
  for (std::string_view rest = normal; !rest.empty();) {
    const Utf8Char next = take_character(rest);
    if (next.point && !is_separator(*next.point)) {
      key += next.bytes;
    }
  }
  return key;
}

std::string fold_any(std::string_view text) {
  std::string key(text);
  auto end = key.begin();
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ascii_folds.size()) {
      key = fold_unicode(text);
      end = key.end();
      break;
    }
    if (const char folded = ascii_folds.at(byte); folded != 0) {
      *end++ = folded;
    }
  }
  if (end == key.begin()) {
    key = text;
  } else {
    key.erase(end, key.end());
  }
  return key;
}

/// Calls `visit` with the bytes and the columns of each grapheme cluster, until it returns false.
template <class Visit>
void for_each_grapheme(std::string_view text, Visit visit) {
  constexpr CodePoint emoji_style = 0xfe0f;
  const auto is_flag_half = [](CodePoint point) { return point >= 0x1f1e6 && point <= 0x1f1ff; };
  utf8proc_int32_t state = 0;
  CodePoint previous = 0;
  std::size_t size = 0;
  int width = 0;
  while (!text.empty()) {
    const Utf8Char next = take_character(text);
    const CodePoint point = next.point.value_or('?');
    if (size > 0 && utf8proc_grapheme_break_stateful(previous, point, &state)) {
      if (!visit(size, static_cast<std::size_t>(width))) {
        return;
      }
      size = 0;
      width = 0;
    }
    const bool wide = point == emoji_style || is_flag_half(point);
    if (utf8proc_category(point) == UTF8PROC_CATEGORY_MC) {
      ++width;  // A vowel sign that stands beside its letter, as in Devanagari.
    } else if (utf8proc_category(point) == UTF8PROC_CATEGORY_LO &&
               utf8proc_category(previous) != UTF8PROC_CATEGORY_LO) {
      width += utf8proc_charwidth(point);  // Since Unicode 15.1, joined consonants are one cluster.
    } else {
      width = std::max(width, wide ? 2 : utf8proc_charwidth(point));
    }
    size += next.bytes.size();
    previous = point;
  }
  visit(size, static_cast<std::size_t>(width));
}

}  // namespace

std::string fold(std::string_view text) {
  // Most names are keys as they stand.
  const bool is_folded = std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
  return is_folded ? std::string(text) : fold_any(text);
}

bool folds_in_full_to(std::string_view text, std::string_view key) { return fold(text) == key; }

bool is_utf8(std::string_view text) {
  constexpr std::size_t block = 32;
  while (!text.empty()) {
    if (text.size() >= block && is_ascii(text.substr(0, block))) {
      text.remove_prefix(block);
    } else if (!take_character(text).point) {
      return false;
    }
  }
  return true;
}

std::optional<char32_t> first_code_point(std::string_view text) {
  const std::optional<CodePoint> point = take_character(text).point;
  return point ? std::optional(static_cast<char32_t>(*point)) : std::nullopt;
}

bool is_letter(char32_t point) {
  return utf8proc_category(static_cast<CodePoint>(point)) <= UTF8PROC_CATEGORY_LO;
}

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) {
    return std::string(text);
  }
  std::string shown;
  while (!text.empty()) {
    const Utf8Char next = take_character(text);
    if (!next.point) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(next.bytes.front()));
    } else if (next.point == '\n') {
      shown += "\\n";
    } else if (controls_terminal(*next.point)) {
      shown += fmt::format("\\u{:04x}", *next.point);
    } else {
      shown += next.bytes;
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t most_columns = 60;
  constexpr std::size_t most_bytes = 1000;
  const std::string shown = printable(text.substr(0, most_bytes));
  const std::string_view fitting = fit_width(shown, most_columns);
  return fmt::format("'{}{}'", fitting, fitting.size() < shown.size() ? "..." : "");
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) {
    return text.size();
  }
  std::size_t total = 0;
  for_each_grapheme(text, [&](std::size_t /*size*/, std::size_t width) {
    total += width;
    return true;
  });
  return total;
}

std::string_view fit_width(std::string_view text, std::size_t columns) {
  std::size_t fitting = 0;
  for_each_grapheme(text, [&](std::size_t size, std::size_t width) {
    if (width > columns) {
      return false;
    }
    columns -= width;
    fitting += size;
    return true;
  });
  return text.substr(0, fitting);
}

}  // namespace rest
