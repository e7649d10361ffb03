#pragma once

// All that changes while rules run, in every lane.
//
// A number of the party that is uniform lives in a `Party`, and one that varies lives beside it,
// under the same address. So any field of the model is a slot that rules can read and write, and
// the state of a single rest is simply the party.

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "evaluation/value.hpp"
#include "rest/field_ref.hpp"
#include "rest/party.hpp"

namespace rest {

/// A number that starts each night at 0, and is no part of the party.
struct NightlyRef {
  enum class Kind : std::uint8_t {
    scratch,      // `index` is in `BoundRules::scratch`
    dropped,      // 1 once the choice at `index` has proved impossible
    shift_start,  // of the choice at `index`, in minutes
    shift_end,
    input,  // `index` is in `BoundRules::inputs`, as for the next
    input_is_rolled,
    encounters,
    stressful_encounters,
  };

  /// The character whose number or choice it is, or `the_party` for the party.
  Index owner = the_party;
  Kind kind = Kind::scratch;
  Index index = 0;
};

using Slot = std::variant<FieldRef, NightlyRef>;

class State {
 public:
  /// The party must outlive the state. It is copied when first written to.
  explicit State(const Party& party) : party_(&party) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  State(State&&) = delete;
  State& operator=(State&&) = delete;
  ~State() = default;

  /// The party, as far as it is the same in all lanes.
  [[nodiscard]] const Party& party() const { return *party_; }
  /// For changes to what no formula reads, such as texts.
  [[nodiscard]] Party& edit_party();
  /// Gives `party`, a copy of `party()`, the numbers of one lane.
  void copy_lane(std::size_t lane, Party& party) const;
  /// Takes the numbers that vary from a state of the same party.
  void copy_varying(const State& other) { varying_ = other.varying_; }

  /// Nothing where the sheet does not give the number.
  [[nodiscard]] std::optional<Value> find(FieldRef ref) const;
  /// 0 where the sheet does not give the number.
  [[nodiscard]] Value get(FieldRef ref) const;
  [[nodiscard]] Value get(NightlyRef ref) const;
  [[nodiscard]] Value get(const Slot& slot) const;
  void set(FieldRef ref, const Value& value);
  void set(NightlyRef ref, const Value& value);
  void set(const Slot& slot, const Value& value);

  /// Clears the nightly numbers, and the list of writes.
  void begin_night();
  /// The owner of each number written tonight, in order.
  [[nodiscard]] std::span<const Index> writes() const { return writes_; }

 private:
  /// Values by owner, kind and index. An owner has few of them, so each has a plain list.
  class ValueTable {
   public:
    struct Entry {
      std::uint8_t kind = 0;
      Index index = 0;
      Value value;
    };

    [[nodiscard]] const Value* find(Index owner, std::uint8_t kind, Index index) const;
    void put(Index owner, Entry entry);
    void erase(Index owner, std::uint8_t kind, Index index);
    void clear();
    /// The party's entries, and then each character's.
    [[nodiscard]] std::span<const std::vector<Entry>> rows() const { return rows_; }

   private:
    std::vector<std::vector<Entry>> rows_;
  };

  const Party* party_;
  std::optional<Party> edited_;
  ValueTable varying_;
  ValueTable nightly_;
  std::vector<Index> writes_;
};

}  // namespace rest
