#pragma once

#include <optional>
#include <string_view>

#include "rest/app.hpp"

namespace rest::app {

/// Unlocks the store, shows its warnings and prints the text. If that fails, takes the change back.
void announce_change(const Console& console, std::optional<Store>& store, const Receipt& change,
                     std::string_view text);

}  // namespace rest::app
