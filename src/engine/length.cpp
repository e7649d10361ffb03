#include "engine/length.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

struct LengthRange {
  int least = 0;
  std::optional<int> most;
};

int minutes_of(Evaluator& evaluator, const Formula& hours) {
  const Scope scope{.rule = evaluator.situation().stage->procedure};
  return std::clamp(evaluator.evaluate(hours, scope).single(), 0, limits::number * minutes_in_hour);
}

LengthRange length_range(Evaluator& evaluator) {
  const Procedure& procedure = *evaluator.situation().stage->procedure;
  LengthRange range{.least = minutes_of(evaluator, procedure.fewest_hours)};
  if (procedure.most_hours) {
    range.most = std::max(range.least, minutes_of(evaluator, *procedure.most_hours));
  }
  return range;
}

}  // namespace

int length_of_rest(Evaluator& evaluator) {
  const Stage& stage = *evaluator.situation().stage;
  if (stage.minutes_asked) {
    return *stage.minutes_asked;
  }
  const auto [least, most] = length_range(evaluator);
  const std::optional<Formula>& usual = stage.procedure->usual_hours;
  return usual ? std::clamp(minutes_of(evaluator, *usual), least, most.value_or(Value::largest))
               : least;
}

void check_length_of_rest(Evaluator& evaluator) {
  const int minutes = evaluator.situation().minutes;
  const auto [least, most] = length_range(evaluator);
  if (minutes >= least && minutes <= most.value_or(minutes)) {
    return;
  }
  std::string range = format_time(least);
  if (most != least) {
    range += most ? " to " + format_time(*most) : " or more";
  }
  throw Error(Fault::refused, fmt::format("{} takes {} hours, not {}; change --hours",
                                          quote(evaluator.situation().stage->procedure->id.text),
                                          range, format_time(minutes)));
}

}  // namespace rest
