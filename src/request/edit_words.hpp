#pragma once

#include <optional>

#include "request/word.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"
#include "text/suggest.hpp"

/// Words that change the party. A value that does not fit its field throws `Fault::usage`.
namespace rest {

/// Nothing if the word does not name a field of a character. `who` is left for the caller.
[[nodiscard]] std::optional<Edit> read_sheet_edit(const BoundRules& rules, const Word& word);

[[nodiscard]] Edit read_stock_edit(const BoundRules& rules, const Word& word);
[[nodiscard]] Edit read_setting_edit(const BoundRules& rules, const Word& word);
[[nodiscard]] Edit read_party_edit(const BoundRules& rules, const Word& word);

/// The fields that `read_sheet_edit` knows, for suggestions.
[[nodiscard]] Names sheet_fields(const BoundRules& rules);

/// The same for the party.
[[nodiscard]] Names party_fields(const BoundRules& rules);

}  // namespace rest
