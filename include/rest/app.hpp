#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rest/command_line.hpp"
#include "rest/error.hpp"
#include "rest/party_file.hpp"
#include "rest/rules.hpp"
#include "rest/store.hpp"

/// What a front end needs beyond one rest.
namespace rest {

/// Eight hexadecimal digits that change if the party file or any of its rule files does. Line ends
/// do not count. A command that replays an outcome carries them, so that it acts on no other state.
[[nodiscard]] std::string state_id(const PartyFile& file, const Rules& rules);

/// `format_error` for a call that was given this target. It looks at the party's files to choose
/// what to advise, so the caller must hold no `Store`.
[[nodiscard]] std::string explain_error(const Error& error, CommandTarget target);

/// Throws `Fault::usage` for what cannot be a step's number.
[[nodiscard]] std::size_t read_step_number(std::string_view typed);
/// "step 3, of 2027-01-02 21:40: rest long"
[[nodiscard]] std::string describe_step(const HistoryStep& step);
/// That as a heading, and then the step's report.
[[nodiscard]] std::string text_step(const HistoryStep& step);
/// The steps as a table.
[[nodiscard]] std::string text_log(const StepLog& log, const CommandTarget& target);

}  // namespace rest
