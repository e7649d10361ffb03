#pragma once

#include <optional>
#include <string_view>

#include "rest/campaign.hpp"

namespace rest::app {

[[nodiscard]] bool party_is_missing(const CommandTarget& target);

/// If the file is missing, the error says how to make one.
[[nodiscard]] PartyFile read_party_file(const CommandTarget& target);

/// Reads the file under the target's rules, or else its own. If there are neither, the error lists
/// the shipped systems that have `procedure`, or all of them.
[[nodiscard]] Campaign read_campaign(PartyFile file, const CommandTarget& target,
                                     std::string_view procedure = "");

/// Nothing if the party cannot be read under its rules, or is a pipe, which can be read only once.
[[nodiscard]] std::optional<Campaign> try_open_campaign(const CommandTarget& target);

}  // namespace rest::app
