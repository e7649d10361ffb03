#include "report/arithmetic.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <fmt/format.h>

#include "report/wording.hpp"

namespace rest::report {
namespace {

using Edge = Adjustment::Edge;

/// What follows the dice: " + 2 CON = 8". The rule may make `total` something else than the sum.
std::string worked_sum(std::int64_t rolled, bool several, std::span<const Modifier> modifiers,
                       int total) {
  std::string text;
  std::int64_t sum = rolled;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge == Edge::none) {
      text += fmt::format(" {} {}", modifier.by < 0 ? '-' : '+', std::abs(modifier.by));
      extend(text, " ", spoken(modifier.because));
      sum += modifier.by;
    }
  }
  if (sum != total) {
    return text + (several || !text.empty() ? fmt::format(" = {}", sum) : "") +
           fmt::format(", counts as {}", total);
  }
  return text + fmt::format(" = {}", total);
}

/// " (advantage: lucky; disadvantage: darkness)".
std::string edges(std::span<const Modifier> modifiers) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge != Edge::none) {
      extend(text, "; ", modifier.edge == Edge::advantage ? "advantage: " : "disadvantage: ");
      text += spoken(modifier.because);
    }
  }
  return text.empty() ? text : " (" + text + ")";
}

/// What is being rolled, where no modifier says so already.
std::string kind_of(const event::Check& check, std::span<const Modifier> modifiers) {
  if (!check.save &&
      std::ranges::find(modifiers, check.skill, &Modifier::because) != modifiers.end()) {
    return "";
  }
  return spoken(check.skill) + (check.save ? " save " : " ");
}

}  // namespace

std::string faces_rolled(std::span<const Face> faces) {
  std::string text;
  while (!faces.empty()) {
    std::string alike;
    std::size_t count = 0;
    for (; count < faces.size() && faces[count].sides == faces.front().sides; ++count) {
      extend(alike, ", ", std::to_string(faces[count].face));
    }
    extend(text, " + ",
           fmt::format("{}d{} [{}]", count > 1 ? std::to_string(count) : "", faces.front().sides,
                       alike));
    faces = faces.subspan(count);
  }
  return text;
}

std::string arithmetic(const Journal& journal, const event::Roll& roll) {
  const auto faces = roll.dice.of(journal.faces);
  std::int64_t rolled = 0;
  for (const Face& face : faces) {
    rolled += face.face;
  }
  return faces_rolled(faces) +
         worked_sum(rolled, faces.size() > 1, roll.modifiers.of(journal.modifiers), roll.total);
}

std::string arithmetic(const Page& page, const Journal& journal, const event::Check& check) {
  const auto faces = check.dice.of(journal.faces);
  const auto modifiers = check.modifiers.of(journal.modifiers);
  const int low = std::min(faces.front().face, faces.back().face);
  const int high = std::max(faces.front().face, faces.back().face);
  const int kept = check.edge == Edge::disadvantage ? low : high;
  const std::string dropped = faces.size() > 1 ? fmt::format(", not {}", low + high - kept) : "";
  std::string text = fmt::format("{}d{} [{}{}]{}", kind_of(check, modifiers), faces.front().sides,
                                 kept, dropped, worked_sum(kept, false, modifiers, check.total));
  if (check.dc) {
    text += fmt::format(
        " vs DC {}, {}", *check.dc,
        check.success() ? page.paint(Ink::good, "success") : page.paint(Ink::bad, "failure"));
  }
  return text + edges(modifiers);
}

}  // namespace rest::report
