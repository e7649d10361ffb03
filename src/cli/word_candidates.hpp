#pragma once

#include <string_view>

#include "cli/arguments.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"

namespace rest::cli {

/// What a word that begins so might become. The caller keeps those that do begin so.
/// `procedure` is null for edits alone.
[[nodiscard]] Words word_candidates(const Rules& rules, const Party& party,
                                    const Procedure* procedure, std::string_view begun);

/// Each name, after what has been typed up to the last comma.
[[nodiscard]] Words name_candidates(const Party& party, std::string_view begun);

}  // namespace rest::cli
