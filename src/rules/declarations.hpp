#pragma once

#include <optional>
#include <vector>

#include "formula/parser.hpp"
#include "rest/rules.hpp"
#include "rules/mistakes.hpp"
#include "rules/outline.hpp"

namespace rest {

/// Calls `read` with each entry of a section and the element added to `list` for it. An entry with
/// a mistake is still added, so that its name is known and the mistake is reported only once.
template <class Thing, class Read>
void read_section(const Outline& parent, std::string_view name, std::vector<Thing>& list,
                  Mistakes& mistakes, Read read) {
  mistakes.attempt([&] {
    const auto entries = parent.entries(name);
    list.reserve(entries.size());
    for (const Outline& outline : entries) {
      Thing& thing = list.emplace_back(Thing{entry_of(outline, mistakes)});
      mistakes.attempt([&] { read(outline, thing); });
    }
  });
}

/// Calls `read` with each entry of a section that is already in `list`.
template <class Thing, class Read>
void revisit_section(const Outline& parent, std::string_view name, std::vector<Thing>& list,
                     Mistakes& mistakes, Read read) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    mistakes.attempt([&] { read(parent.entries(name)[index], list[index]); });
  }
}

/// Reads all that formulas can name: inputs, tracks, scratch, skills, items, and the ids of
/// values, conditions, steps and activities. Gives the text of each value.
[[nodiscard]] std::vector<std::optional<Excerpt>> read_declarations(const Outline& root,
                                                                    Rules& rules,
                                                                    Mistakes& mistakes);

}  // namespace rest
