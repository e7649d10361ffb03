#pragma once

#include <string>

#include "rest/store.hpp"

namespace rest::app {

/// A step's command or note, or how the file changed. It is not yet safe to print.
[[nodiscard]] std::string what_happened(const HistoryStep& step);

}  // namespace rest::app
