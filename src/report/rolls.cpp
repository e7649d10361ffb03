#include "report/rolls.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <fmt/format.h>

#include "report/wording.hpp"

namespace rest::report {
namespace {

std::int64_t sum_of(std::span<const Face> faces) {
  std::int64_t rolled = 0;
  for (const Face& face : faces) {
    rolled += face.face;
  }
  return rolled;
}

std::int64_t sum_of(std::int64_t rolled, std::span<const Modifier> modifiers) {
  for (const Modifier& modifier : modifiers) {
    rolled += modifier.by;
  }
  return rolled;
}

/// " + 2 CON = 8". A total that is not the sum, as from `max`, is not shown as one.
std::string modifiers_and_total(std::int64_t rolled, std::span<const Modifier> modifiers,
                                int total) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge == Edge::none) {
      text += fmt::format(" {} {}", modifier.by < 0 ? '-' : '+', std::abs(modifier.by));
      extend(text, " ", id_words(modifier.because));
    }
  }
  return text + (sum_of(rolled, modifiers) == total ? " = " : ", counts as ") +
         std::to_string(total);
}

/// " (advantage: lucky; disadvantage: darkness)".
std::string edges(std::span<const Modifier> modifiers) {
  std::string text;
  for (const Modifier& modifier : modifiers) {
    if (modifier.edge != Edge::none) {
      extend(text, "; ", modifier.edge == Edge::advantage ? "advantage: " : "disadvantage: ");
      text += id_words(modifier.because);
    }
  }
  return text.empty() ? text : " (" + text + ")";
}

}  // namespace

std::string format_faces(std::span<const Face> faces, const char* separator) {
  std::string text;
  while (!faces.empty()) {
    std::string alike;
    std::size_t count = 0;
    for (; count < faces.size() && faces[count].sides == faces.front().sides; ++count) {
      extend(alike, ", ", std::to_string(faces[count].face));
    }
    extend(text, separator,
           fmt::format("{}d{} [{}]", count > 1 ? std::to_string(count) : "", faces.front().sides,
                       alike));
    faces = faces.subspan(count);
  }
  return text;
}

std::string format_roll(const Journal& journal, const event::Roll& roll) {
  const auto faces = roll.dice.of(journal.faces);
  const auto modifiers = roll.modifiers.of(journal.modifiers);
  const std::int64_t rolled = sum_of(faces);
  return (roll.table != nullptr ? id_words(roll.table->id.text) + " " : "") +
         format_faces(faces, sum_of(rolled, modifiers) == roll.total ? " + " : " and ") +
         modifiers_and_total(rolled, modifiers, roll.total);
}

Text format_check(const Journal& journal, const event::Check& check) {
  const CheckKind& kind = *check.kind;
  const auto faces = check.dice.of(journal.faces);
  const auto modifiers = check.modifiers.of(journal.modifiers);
  const std::size_t half = check.edge == Edge::none ? faces.size() : faces.size() / 2;
  const auto kept = check.kept_second ? faces.subspan(half) : faces.first(half);
  const bool named_by_modifier = kind.reads_total && !check.save &&
                                 std::ranges::count(modifiers, check.skill, &Modifier::because) > 0;
  std::string text = named_by_modifier || check.skill.empty()
                         ? ""
                         : id_words(check.skill) + (check.save ? " save " : " ");
  text += kept.empty() ? "no dice" : format_faces(kept, " + ");
  const char* separator = ", not ";
  for (const Face& dropped : check.kept_second ? faces.first(half) : faces.subspan(half)) {
    text.insert(text.size() - 1, std::exchange(separator, ", ") + std::to_string(dropped.face));
  }
  if (sum_of(kept) != check.natural) {
    text += fmt::format(", counts as {}", check.natural);
  }
  if (kind.reads_total || (kept.size() > 1 && sum_of(kept) == check.natural)) {
    text += modifiers_and_total(
        check.natural, kind.reads_total ? modifiers : std::span<const Modifier>(), check.total);
  }
  if (check.dc) {
    text += fmt::format(" vs {}{}", kind.reads_dc && !kind.low_is_better ? "DC " : "", *check.dc);
  }
  if (!check.result) {
    return text + edges(modifiers);
  }
  const Text result(id_words(kind.results[*check.result].id.text),
                    check.success ? Role::good : Role::bad);
  return text + ", " + result + edges(modifiers);
}

Text format_check_briefly(const event::Check& check) {
  std::string text = std::to_string(check.total);
  if (!check.result) {
    return text;
  }
  text += check.dc ? fmt::format(" vs {}", *check.dc) : "";
  if (!check.kind->is_plain()) {
    text += " (" + id_words(check.kind->results[*check.result].id.text) + ")";
  }
  return {text, check.success ? Role::good : Role::bad};
}

}  // namespace rest::report
