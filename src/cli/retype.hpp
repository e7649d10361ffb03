#pragma once

#include "cli/play.hpp"
#include "rest/command_line.hpp"

namespace rest::cli {

/// The command that plays this script.
[[nodiscard]] CommandLine retype(const Script& script);

}  // namespace rest::cli
