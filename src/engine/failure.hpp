#pragma once

#include <string_view>

#include "engine/program.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"

namespace rest {

/// Throws `Fault::invalid_file` for a formula of the step or activity with the id `rule`.
[[noreturn]] void raise_failure(const Failure& failure, const Rules& rules, const Party& party,
                                std::string_view rule);

}  // namespace rest
