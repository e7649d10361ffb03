#pragma once

#include <string>

#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "text/json.hpp"

namespace rest {

/// The bytes of `party`, which reads as `before`, changed no more than it takes to read as `after`.
[[nodiscard]] std::string write_party(json::Value party, const Rules& rules, const Party& before,
                                      const Party& after);

}  // namespace rest
