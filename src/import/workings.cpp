#include "import/workings.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest::foundry {

double Workings::changed(std::string_view path, double number, const Effects& by) {
  for (const Change& change : by.changes_to(path)) {
    const auto amount = evaluate(change.value, data);
    const auto after = amount ? change.apply(number, *amount) : std::nullopt;
    if (after && std::abs(*after) <= limits::number) {
      number = *after;
    } else {
      gap(fmt::format("the effect {} is left out: cannot work out what {} does to {}",
                      quote(change.effect), quote(change.value), printable(path)));
    }
  }
  return number;
}

double Workings::bonus(std::string_view path) {
  const std::string_view formula = root[path].text();
  const auto number = evaluate(formula, data);
  if (!number) {
    gap(fmt::format("the bonus {} in {} is left out: it is not a fixed number", quote(formula),
                    printable(path)));
  }
  return changed(path, number.value_or(0));
}

int Workings::whole(double number, std::string_view what) const {
  if (std::abs(number) > limits::number) {
    fail_at(root.where(),
            fmt::format("{} would be {:.0f}, and the limit is {}; correct it in Foundry", what,
                        number, limits::number));
  }
  return static_cast<int>(std::floor(number));
}

int Workings::within(int left, int most, std::string_view what) {
  const int kept = std::clamp(left, 0, most);
  if (kept != left) {
    gap(fmt::format("{}: the export has {} of {}, which becomes {}", what, left, most, kept));
  }
  return kept;
}

}  // namespace rest::foundry
