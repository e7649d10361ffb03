#include "request/routine_names.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "request/choice_words.hpp"
#include "text/parse.hpp"

namespace rest {

std::optional<std::string> change_names(const Rules& rules, std::string_view word,
                                        const NameChange& change) {
  const std::size_t equals = word.find('=');
  const auto index = find_key(rules.activities, fold(word.substr(0, equals)));
  if (equals == std::string_view::npos || !index) {
    return std::string(word);
  }
  const Activity& activity = rules.activities[*index];
  const std::vector<std::string_view> pieces = split(word.substr(equals + 1), ',');
  auto next = pieces.begin() + (activity.options.empty() || pieces.empty() ? 0 : 1);
  std::vector<std::string> arguments(pieces.begin(), next);
  for (const Parameter& parameter : activity.parameters) {
    const auto end =
        next == pieces.end() || takes_the_rest(activity, parameter) ? pieces.end() : next + 1;
    const bool given = next != end;
    const std::size_t before = arguments.size();
    for (; next != end; ++next) {
      auto name = parameter.kind == Parameter::Kind::character ? change(*next) : std::nullopt;
      if (!name) {
        arguments.emplace_back(*next);
      } else if (!name->empty()) {
        std::erase(*name, ',');  // It would part two arguments, and names match without it.
        arguments.push_back(*name);
      }
    }
    if (given && arguments.size() == before) {
      return std::nullopt;
    }
  }
  arguments.insert(arguments.end(), next, pieces.end());
  return std::ranges::equal(arguments, pieces)
             ? std::string(word)
             : fmt::format("{}={}", word.substr(0, equals), fmt::join(arguments, ","));
}

}  // namespace rest
