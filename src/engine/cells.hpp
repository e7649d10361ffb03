#pragma once

#include <cstdint>
#include <memory_resource>
#include <unordered_map>

#include "engine/changes.hpp"
#include "engine/program.hpp"
#include "engine/situation.hpp"
#include "engine/terms.hpp"

namespace rest {

/// Hands out a program's cells, one for each thing that can change, as they are first asked for.
class Cells {
 public:
  /// What a night counts that is no part of the party.
  enum class Counter : std::uint8_t {
    scratch,  // of a character, or shared
    kept,     // 0 once a choice has proved impossible
    shift_from,
    shift_to,
    encounters,
    stressful_encounters,
  };

  Cells(const Situation& situation, const Changes& changes, Terms& terms, Program& program)
      : situation_(&situation), changes_(&changes), terms_(&terms), program_(&program) {}

  [[nodiscard]] const Changes& changes() const { return *changes_; }

  Index of(Place place);
  Index of(ListPlace list);
  /// These start afresh each night.
  Index of(Counter counter, Index owner = nobody, Index index = 0);
  Index of(Counter counter, const Choice& choice);
  Index new_nightly(int value = 0);

 private:
  template <class Make>
  Index find_or_make(unsigned kind, Index owner, Index index, Make make);

  const Situation* situation_;
  const Changes* changes_;
  Terms* terms_;
  Program* program_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::uint64_t, Index> known_{&memory_};
};

}  // namespace rest
