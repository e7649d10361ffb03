#pragma once

#include <string>
#include <string_view>

#include "store/record.hpp"

/// Release 1.0 wrote a line for each save, with the party before it and the fingerprint of the
/// party after it.
namespace rest::store {

[[nodiscard]] bool is_format_1(std::string_view line);

/// The history with each line of format 1 turned into steps, and all other lines kept. `party` is
/// what the party file holds, which is the only copy of the last save's outcome.
[[nodiscard]] std::string upgrade_format_1(std::string_view history, const Contents& party);

}  // namespace rest::store
