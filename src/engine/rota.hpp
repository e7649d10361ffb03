#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/present.hpp"
#include "engine/program.hpp"

namespace rest {

/// Who has asked to keep watch, and for how long.
struct RotaRequest {
  std::vector<const Choice*> choices;
  /// One for each choice. Only `who` and `minutes` are filled in.
  std::vector<Slot> slots;
  /// Of an even share.
  std::optional<int> longest;
};

[[nodiscard]] RotaRequest rota_request(Present& present, const Step& night);

/// The minute at which the last shift ends at the latest.
[[nodiscard]] Term rota_end(Lowering& lowering, const Step& night);

/// Calls `assign` with each slot, its start and its end. Shifts follow each other from the start
/// of the night and stop at its end. One that is not `kept` takes no time.
template <class Kept, class Assign>
void lay_out_rota(std::span<const Slot> slots, int night, std::optional<int> longest, Kept kept,
                  Assign assign) {
  std::int64_t to_share = night;
  std::int64_t sharers = 0;
  for (const Slot& slot : slots) {
    if (kept(slot)) {
      to_share = std::max<std::int64_t>(0, to_share - slot.minutes.value_or(0));
      sharers += slot.minutes ? 0 : 1;
    }
  }
  int now = 0;
  std::int64_t shared = 0;
  for (const Slot& slot : slots) {
    int minutes = kept(slot) ? slot.minutes.value_or(0) : 0;
    if (kept(slot) && !slot.minutes) {
      // Rounding each end, and not each length, leaves no minute over.
      const std::int64_t share =
          ((shared + 1) * to_share / sharers) - (shared * to_share / sharers);
      minutes = std::min(static_cast<int>(share), longest.value_or(night));
      ++shared;
    }
    const int end = std::min(night, now + minutes);
    assign(slot, now, end);
    now = end;
  }
}

}  // namespace rest
