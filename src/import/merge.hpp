#pragma once

#include <string>
#include <vector>

#include "import/vocabulary.hpp"
#include "rest/import.hpp"

namespace rest::importer {

/// Lays a sheet over a character, and gives the remarks. What both have takes the sheet's numbers
/// and keeps the character's spelling and position; what only the character has is kept and named.
[[nodiscard]] std::vector<std::string> merge_sheet(const BoundRules& rules,
                                                   const Vocabulary& vocabulary,
                                                   const ExternalSheet& sheet, Party& party,
                                                   Index who, bool existed);

}  // namespace rest::importer
