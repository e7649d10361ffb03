#pragma once

#include "rest/party.hpp"
#include "rest/request.hpp"
#include "rest/rules.hpp"

namespace rest::cli {

/// Asks what each character does for whom the call names no activity, and adds the answers to its
/// words. What the rules refuse or a sheet lacks comes out here, before anyone picks up a die.
void ask_choices(const Rules& rules, const Party& party, Call& call);

}  // namespace rest::cli
