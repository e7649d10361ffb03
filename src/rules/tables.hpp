#pragma once

#include <optional>

#include "rules/bound_rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"
#include "text/suggest.hpp"

namespace rest {

/// Reads a table's key and cells, which are left unbound, but not its effects. The rules must
/// already list every table.
void read_table(const MergedJson& node, LookupTable& table, const BoundRules& rules,
                Diagnostics& diagnostics);

/// Once the key is bound: reads the rows' labels, and sorts numbered rows. Throws at a gap or an
/// overlap.
void settle_rows(LookupTable& table, WordTable& words);

/// A row's cell in a column, which is added if the table lacks it.
[[nodiscard]] std::optional<Formula>& cell_in(LookupTable& table, LookupTable::Row& row,
                                              const Id& column);

/// Every word that a bound formula can give, where it is made of words, `if` and tables alone.
[[nodiscard]] Names words_of(const BoundRules& rules, const Formula& formula);

}  // namespace rest
