#include "text/parse.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "rest/id.hpp"
#include "rest/limits.hpp"

namespace rest {
namespace {

template <class Number>
std::optional<Number> parse_bare_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  const bool in_range = number >= -limits::number && number <= limits::number;
  return error == std::errc() && stop == end && in_range ? std::optional(number) : std::nullopt;
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trim(text);
  // A character sheet that was typeset has this for its minus.
  if (constexpr std::string_view minus = "\u2212"; text.starts_with(minus)) {
    return parse_number<Number>(fmt::format("-{}", text.substr(minus.size())));
  }
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  return parse_bare_number<Number>(text);
}

/// The number times `parts`, if that is whole.
std::optional<int> parse_parts(std::string_view text, int parts) {
  if (const auto whole = parse_bare_number<int>(text)) {
    return *whole * parts;
  }
  const auto number = parse_number<double>(text);
  if (!number || *number * parts != std::floor(*number * parts)) {
    return std::nullopt;
  }
  return static_cast<int>(*number * parts);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00a0";
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && (blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  if (trim(text).empty()) {
    return pieces;
  }
  for (std::size_t cut = 0; cut != std::string_view::npos; text.remove_prefix(cut + 1)) {
    cut = text.find(separator);
    pieces.push_back(trim(text.substr(0, cut)));
  }
  return pieces;
}

std::optional<int> parse_whole(std::string_view text) { return parse_parts(text, 1); }

std::optional<int> parse_halves(std::string_view text) { return parse_parts(text, 2); }

std::string format_halves(int halves) {
  return halves % 2 == 0 ? std::to_string(halves / 2) : fmt::format("{}", halves / 2.0);
}

std::optional<int> parse_time(std::string_view text) {
  text = trim(text);
  if (text.starts_with('-')) {
    return std::nullopt;
  }
  if (text.ends_with('m')) {
    return parse_whole(text.substr(0, text.size() - 1));
  }
  if (const auto colon = text.find(':'); colon != std::string_view::npos) {
    const auto hours = parse_number<int>(text.substr(0, colon));
    const auto minutes = parse_number<int>(text.substr(colon + 1));
    if (!hours || !minutes || *minutes < 0 || *minutes >= minutes_in_hour) {
      return std::nullopt;
    }
    return (*hours * minutes_in_hour) + *minutes;
  }
  const auto hours =
      parse_number<double>(text.substr(0, text.size() - (text.ends_with('h') ? 1 : 0)));
  if (!hours) {
    return std::nullopt;
  }
  return static_cast<int>(std::lround(*hours * minutes_in_hour));
}

std::string format_time(int minutes) {
  const int hours = minutes / minutes_in_hour;
  const int past = minutes % minutes_in_hour;
  return past == 0 ? std::to_string(hours) : fmt::format("{}:{:02}", hours, past);
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string key = fold(text);
  if (key == "yes" || key == "y" || key == "true" || key == "on" || trim(text) == "1") {
    return true;
  }
  if (key == "no" || key == "n" || key == "false" || key == "off" || trim(text) == "0") {
    return false;
  }
  return std::nullopt;
}

}  // namespace rest
