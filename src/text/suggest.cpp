#include "text/suggest.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "rest/id.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// Optimal string alignment distance: swapping two neighbours counts as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> before_last(to.size() + 1);
  std::vector<std::size_t> last(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool near_miss(std::string_view key, std::string_view known) {
  constexpr std::size_t shortest_known = 5;
  if (known.size() < shortest_known || key.size() + 1 < known.size() ||
      known.size() + 1 < key.size()) {
    return false;
  }
  while (!key.empty() && !known.empty() && key.front() == known.front()) {
    key.remove_prefix(1);
    known.remove_prefix(1);
  }
  while (!key.empty() && !known.empty() && key.back() == known.back()) {
    key.remove_suffix(1);
    known.remove_suffix(1);
  }
  const bool one_letter = std::max(key.size(), known.size()) == 1;
  const bool swapped =
      key.size() == 2 && known.size() == 2 && key[0] == known[1] && key[1] == known[0];
  const auto has_digit = [](std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
  };
  return (one_letter || swapped) && !has_digit(key) && !has_digit(known);
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t longest_compared = 64;
  constexpr std::size_t shortest_prefix = 3;
  const std::string key = fold(typed).substr(0, longest_compared);
  std::size_t fewest = std::clamp<std::size_t>(key.size() / 3, 1, 3) + 1;
  std::string_view best;
  for (const std::string_view name : names) {
    const std::string other = fold(name).substr(0, longest_compared);
    const bool begins = key.size() >= shortest_prefix && other.starts_with(key);
    const std::size_t count = begins && other != key ? 1 : edit_distance(key, other);
    if (count < fewest && count < key.size()) {
      fewest = count;
      best = name;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean {}?", quote(best));
}

std::string suggest(std::string_view typed, std::span<const std::string_view> names) {
  const std::string closest = did_you_mean(typed, names);
  return closest.empty() && !names.empty() ? "; choose from " + list_of(names) : closest;
}

std::string list_of(std::span<const std::string_view> names, std::string_view last_joint) {
  constexpr std::size_t most_listed = 30;
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most_listed) {
      return fmt::format("{} {} {} more", list, last_joint, names.size() - i);
    }
    if (i > 0) {
      list += i + 1 < names.size() ? ", " : fmt::format(" {} ", last_joint);
    }
    list += printable(names[i]);
  }
  return list;
}

}  // namespace rest
