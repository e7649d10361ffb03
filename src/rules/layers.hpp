#pragma once

#include <span>

#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"
#include "text/json.hpp"

namespace rest {

/// Lays each file over those that it extends, which come first. Throws the mistakes so far if a
/// whole section is unreadable, since every name that it declares would then be blamed.
[[nodiscard]] MergedJson merge_files(std::span<const json::Document> files,
                                     Diagnostics& diagnostics);

}  // namespace rest
