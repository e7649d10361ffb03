#pragma once

#include <string>

#include "cli/campaign.hpp"
#include "cli/play.hpp"

/// Commands to print, ready to paste into a shell.
namespace rest::cli {

[[nodiscard]] std::string retype(const Script& script, const PartyOptions& options,
                                 const Words& more_flags = {});

/// A built-in command for the same party.
[[nodiscard]] std::string retype_command(Words words, const PartyOptions& options);

}  // namespace rest::cli
