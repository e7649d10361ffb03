#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "rules/bound_rules.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

template <class List>
std::string alternatives(const List& list) {
  std::string joined;
  for (const Entry& entry : list) {
    joined += (joined.empty() ? "" : "|") + entry.id.text;
  }
  return joined;
}

std::string placeholder(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::choice) {
    return alternatives(parameter.choices);
  }
  std::string name = parameter.id.text;
  std::ranges::transform(name, name.begin(), [](char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  });
  return parameter.most > 1 ? name + ",..." : name;
}

}  // namespace

std::optional<int> parse_value(const Parameter& parameter, std::string_view typed) {
  switch (parameter.kind) {
    case Parameter::Kind::time:
      return parse_time(typed);
    case Parameter::Kind::flag:
      return parse_flag(typed);
    case Parameter::Kind::die:
      return parse_die(typed);
    case Parameter::Kind::choice: {
      const auto found = find_key(parameter.choices, fold(typed));
      return found ? std::optional(static_cast<int>(*found)) : std::nullopt;
    }
    default: {
      const auto number = parse_whole(typed);
      return number >= parameter.min && number <= parameter.max ? number : std::nullopt;
    }
  }
}

std::string explain_value(const Parameter& parameter, std::string_view typed) {
  const auto takes = [&](std::string_view wanted) {
    return fmt::format("takes {}, not {}", wanted, quote(typed));
  };
  switch (parameter.kind) {
    case Parameter::Kind::time:
      return takes("hours, such as 2, 1.5 or 1:30");
    case Parameter::Kind::flag:
      return takes("yes or no");
    case Parameter::Kind::die:
      return takes("a die, such as d8");
    case Parameter::Kind::hit_dice:
      return takes("a count of hit dice, such as 2, 2d6 or full");
    case Parameter::Kind::choice:
      return takes(list_of(names_of(parameter.choices))) +
             did_you_mean(typed, names_of(parameter.choices));
    default:
      return takes(fmt::format("a whole number from {} to {}", parameter.min, parameter.max));
  }
}

std::string format_value(const Parameter& parameter, int value) {
  switch (parameter.kind) {
    case Parameter::Kind::time:
      return format_time(value);
    case Parameter::Kind::flag:
      return value != 0 ? "yes" : "no";
    case Parameter::Kind::die:
      return fmt::format("d{}", value);
    case Parameter::Kind::choice:
      return parameter.choices[static_cast<std::size_t>(value)].id.text;
    default:
      return std::to_string(value);
  }
}

std::string flag_of(const Parameter& input) {
  std::string flag = "--" + input.id.text;
  std::ranges::replace_if(flag, [](char c) { return c == '_' || c == ' '; }, '-');
  return flag;
}

std::string usage_of(const Activity& activity) {
  std::string usage = activity.id.text;
  std::string closing;
  const auto add = [&](const std::string& argument, bool optional) {
    usage +=
        fmt::format("{}{}{}", optional ? "[" : "", usage == activity.id.text ? '=' : ',', argument);
    closing += optional ? "]" : "";
  };
  if (!activity.options.empty()) {
    add(alternatives(activity.options), activity.default_option.has_value());
  }
  for (const Parameter& parameter : activity.parameters) {
    add(placeholder(parameter), parameter.optional || parameter.preset);
  }
  return usage + closing;
}

}  // namespace rest
