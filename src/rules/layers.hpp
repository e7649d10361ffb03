#pragma once

#include <set>
#include <span>
#include <string>

#include "rules/diagnostics.hpp"
#include "rules/merged_json.hpp"
#include "text/json.hpp"

namespace rest {

/// The names of some of the files' `parts`.
using PartNames = std::set<std::string>;

/// The parts that the last file inherits.
[[nodiscard]] PartNames inherited_parts(std::span<const json::Document> files);

/// The parts with an input or an activity that a later file declares anew, for its own purpose.
[[nodiscard]] PartNames displaced_parts(std::span<const json::Document> files);

/// Lays each file, and then its parts, over those that it extends, which come first. Throws the
/// mistakes so far if a whole section is unreadable, since every name that it declares would then
/// be blamed.
[[nodiscard]] MergedJson merge_files(std::span<const json::Document> files,
                                     const PartNames& left_out, Diagnostics& diagnostics);

}  // namespace rest
