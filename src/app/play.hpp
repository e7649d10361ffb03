#pragma once

#include "app/dialogue.hpp"
#include "rest/engine.hpp"
#include "rest/save_flow.hpp"

namespace rest::app {

struct Played {
  Result result;
  /// The whole night was told as it went, so the report need not.
  bool told = false;
};

/// Resolves a call, and adds to it whatever was answered, so that with its seed it gives the same
/// result again with nothing asked.
[[nodiscard]] Played play(Dialogue& dialogue, const Campaign& campaign, RecordedCall& recorded,
                          const SaveOptions& options);

}  // namespace rest::app
