#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/campaign.hpp"
#include "rest/request.hpp"

/// A procedure's flags come in two parts, since the rules that give the second are named by the
/// first. Each command that runs a procedure reads them this way.
namespace rest::cli {

/// `--days`, `--only`, `--encounter`, `--seed`, `--rolls` and `--dice`.
void add_call_flags(Flags& flags, Call& call);

/// `--hours` and a flag for each input. `values` gets one element for each flag, in that order.
[[nodiscard]] Flags input_flags(const Rules& rules,
                                std::vector<std::optional<std::string>>& values);

/// Reads what the `first` flags left: the inputs and the words.
void read_inputs_and_words(Words arguments, const Rules& rules, const Flags& first, Call& call);

/// Opens the party for `call.procedure`. If there is no such procedure, the error says what there
/// is.
[[nodiscard]] Campaign open_for(const Call& call, const PartyOptions& options);

}  // namespace rest::cli
