#pragma once

#include <map>
#include <vector>

#include "evaluation/situation.hpp"
#include "rest/field_ref.hpp"

namespace rest {

/// What the steps and choices of a request may change.
struct WriteSet {
  /// The kinds of field, and for each whether it may rise from 0.
  std::map<Field, bool> fields;
  /// For each of `BoundRules::scratch`, whether it may rise from 0.
  std::vector<bool> scratch;
  /// As in `Footprint`.
  bool reads_dusk = false;
  /// Whether dawn changes anyone's pool.
  bool has_dawn = false;
};

/// Also gives `party`, which the situation views, an empty entry for each item and condition that
/// it could gain, so that every trial has the same slots.
[[nodiscard]] WriteSet reserve_slots(const Situation& situation, Party& party);

}  // namespace rest
