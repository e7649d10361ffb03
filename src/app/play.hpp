#pragma once

#include <functional>

#include "rest/engine.hpp"
#include "rest/save_flow.hpp"

namespace rest::app {

/// Resolves a call, and adds to it the seed and whatever was answered, so that it gives the same
/// result again with nothing asked. `before_waiting` is called ahead of each question.
[[nodiscard]] Result play(const Console& console, const Campaign& campaign, RecordedCall& recorded,
                          const SaveOptions& options, const std::function<void()>& before_waiting);

/// Asks what each character does for whom the call names no activity, and adds the answers to its
/// words. What the rules refuse or a sheet lacks comes out here, before anyone picks up a die.
void ask_choices(const Console& console, const BoundRules& rules, const Party& party, Call& call);

/// Whether `play` tells the whole night as it goes, so that the report need not.
[[nodiscard]] bool is_told_live(const SaveOptions& options, const Plan& plan);

}  // namespace rest::app
