#pragma once

#include <optional>
#include <vector>

#include "formula/parser.hpp"
#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Calls `read` with each entry of a section and the element added to `list` for it. An entry with
/// a mistake is still added, so that its name is known and the mistake is reported only once.
template <class Thing, class Read>
void read_section(const MergedJson& parent, std::string_view name, std::vector<Thing>& list,
                  Diagnostics& diagnostics, Read read) {
  diagnostics.attempt([&] {
    const auto entries = parent.entries(name);
    list.reserve(entries.size());
    for (const MergedJson& node : entries) {
      Thing& thing = list.emplace_back(Thing{entry_of(node, diagnostics)});
      diagnostics.attempt([&] { read(node, thing); });
    }
  });
}

/// Calls `read` with each entry of a section that is already in `list`.
template <class Thing, class Read>
void revisit_section(const MergedJson& parent, std::string_view name, std::vector<Thing>& list,
                     Diagnostics& diagnostics, Read read) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    diagnostics.attempt([&] { read(parent.entries(name)[index], list[index]); });
  }
}

/// An entry's `also`.
[[nodiscard]] std::vector<Id> read_spellings(const MergedJson& node);

/// Reads all that formulas can name. It parses the formulas of values, tables and features, and
/// reads only the ids of steps and the arguments of activities.
void read_declarations(const MergedJson& root, BoundRules& rules, Diagnostics& diagnostics);

}  // namespace rest
