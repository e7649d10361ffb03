#pragma once

#include <span>
#include <vector>

#include "rest/import.hpp"
#include "rest/text.hpp"

namespace rest::importer {

/// Lays a sheet's pools over those that a character holds, under whichever name they are held.
/// Gives the names of the held pools that the sheet says nothing of, which stay.
[[nodiscard]] Names merge_pools(std::span<const ExternalSheet::Pool> pools,
                                std::vector<Resource>& held);

}  // namespace rest::importer
