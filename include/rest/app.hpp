#pragma once

#include <string>

#include "rest/command_line.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "rest/rules.hpp"

/// What a front end needs beyond one rest.
namespace rest {

/// Eight hexadecimal digits that change if the party file or any of its rule files does. Line ends
/// do not count. A command that replays an outcome carries them, so that it acts on no other state.
[[nodiscard]] std::string state_id(const PartyFile& file, const Rules& rules);

/// `format_error` for a call that was given this target. It looks at the party's files to choose
/// what to advise, so the caller must hold no `Store`.
[[nodiscard]] std::string explain_error(const Error& error, CommandTarget target);

}  // namespace rest
