#pragma once

#include <span>
#include <string_view>

#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "rest/text.hpp"

namespace rest::app {

/// The edits, and the activities of these procedures, that `typed` might become.
[[nodiscard]] Words complete_word(const BoundRules& rules, const Party& party,
                                  std::span<const Procedure* const> procedures,
                                  std::string_view typed);

}  // namespace rest::app
