#pragma once

#include <string>
#include <vector>

#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

namespace rest::importer {

/// A printable line for each field that an import can change and that differs: "hp 4 → 9".
[[nodiscard]] std::vector<std::string> differences(const BoundRules& rules, const Character& before,
                                                   const Character& after);

}  // namespace rest::importer
