#pragma once

#include <span>

#include "rules/mistakes.hpp"
#include "rules/outline.hpp"
#include "text/json.hpp"

namespace rest {

/// Lays each file over those that it extends, which come first. Throws the mistakes so far if a
/// whole section is unreadable, since every name that it declares would then be blamed.
[[nodiscard]] Outline merge_files(std::span<const json::Document> files, Mistakes& mistakes);

}  // namespace rest
