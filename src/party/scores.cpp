#include "party/scores.hpp"

#include <cstdlib>
#include <tuple>

#include "text/parse.hpp"

namespace rest {

bool is_signed(std::string_view number) {
  number = trim(number);
  return number.starts_with('+') || number.starts_with('-') || number.starts_with("\u2212");
}

std::optional<int> score_for_modifier(const Rules& rules, std::string_view modifier) {
  constexpr int highest = 30;
  constexpr int average = 10;
  const auto oddness = [](int score) {
    return std::tuple(score == 0, score % 2, std::abs(score - average));
  };
  const auto wanted = parse_whole(modifier);
  std::optional<int> best;
  for (int score = 0; wanted && score <= highest; ++score) {
    if (modifier_for_score(rules, score) == wanted && (!best || oddness(score) < oddness(*best))) {
      best = score;
    }
  }
  return best;
}

}  // namespace rest
