#pragma once

#include <string>

#include "app/dialogue.hpp"
#include "rest/party.hpp"
#include "rules/bound_rules.hpp"

/// The questions of `rest init`. Each answer becomes an edit word, so both are checked alike.
namespace rest::app {

/// The name of a shipped system, or the path of a rule file that loads.
[[nodiscard]] std::string ask_for_system(Dialogue& dialogue);

/// Fills an empty party: for each character what these rules read, and then the supplies.
[[nodiscard]] Party ask_for_party(Dialogue& dialogue, const BoundRules& rules, Party party);

}  // namespace rest::app
