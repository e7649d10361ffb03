#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "cli/campaign.hpp"

namespace rest::cli {

/// Examples, each shipped system's procedures and the party's own, and the commands.
[[nodiscard]] std::string main_help(Words arguments);

/// A built-in command's usage line, what it does, examples and flags.
[[nodiscard]] std::string command_help(std::string_view usage, std::string_view about,
                                       std::initializer_list<std::string_view> examples,
                                       std::span<const Flag> flags);

/// A procedure's activities and flags, in the party's system or else in the shipped one that has
/// it. `command` is what comes before its name, if anything: "odds ".
[[nodiscard]] std::string procedure_help(std::string_view command, const std::string& name,
                                         const PartyOptions& options, std::span<const Flag> flags);

}  // namespace rest::cli
