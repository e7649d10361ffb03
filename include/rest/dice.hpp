#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rest/id.hpp"

namespace rest {

/// One die to roll.
struct Throw {
  /// Whose die it is; `the_party` for the GM's own.
  Index who = the_party;
  std::string_view name;
  /// The id of the step or activity that it is for.
  std::string_view step;
  int sides = 0;
  /// Tells this die from all others: made of the day, step, occurrence, character and count.
  std::uint64_t key = 0;
};

/// Throws `Fault::usage` if the die has no such face. `given_by` is the flag or word that gave it.
void check_face(int face, const Throw& die, std::string_view given_by);

/// Mixes a number or a text into a key, alike on every platform.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t key, std::uint64_t more) {
  // SplitMix64's step and finalizer.
  key += (more + 1) * 0x9e3779b97f4a7c15U;
  key = (key ^ (key >> 30U)) * 0xbf58476d1ce4e5b9U;
  key = (key ^ (key >> 27U)) * 0x94d049bb133111ebU;
  return key ^ (key >> 31U);
}
[[nodiscard]] std::uint64_t mix(std::uint64_t key, std::string_view more);

[[nodiscard]] constexpr std::uint64_t trial_key(std::uint64_t seed, std::uint64_t trial) {
  return mix(mix(seed, 0), trial);
}

class Dice {
 public:
  Dice() = default;
  Dice(const Dice&) = delete;
  Dice& operator=(const Dice&) = delete;
  Dice(Dice&&) = delete;
  Dice& operator=(Dice&&) = delete;
  virtual ~Dice() = default;

  /// A face from 1 to `die.sides`.
  virtual int roll(const Throw& die) = 0;
};

/// Each face depends on the seed, the trial and the die's key alone, and not on earlier rolls.
class SeededDice final : public Dice {
 public:
  explicit SeededDice(std::uint64_t seed, std::uint64_t trial = 0) : key_(trial_key(seed, trial)) {}
  int roll(const Throw& die) override;

 private:
  std::uint64_t key_;
};

[[nodiscard]] std::uint64_t random_seed();

/// Whether a check is rolled twice, and which roll counts.
enum class Edge : std::uint8_t { none, advantage, disadvantage };

enum class Extreme : std::uint8_t { lowest, highest };

class ExtremeDice final : public Dice {
 public:
  explicit ExtremeDice(Extreme extreme) : extreme_(extreme) {}
  int roll(const Throw& die) override { return extreme_ == Extreme::lowest ? 1 : die.sides; }

 private:
  Extreme extreme_;
};

/// Every face, in the order rolled. Too few or an impossible one throws `Fault::usage`.
class ListedDice final : public Dice {
 public:
  explicit ListedDice(std::span<const int> faces) : faces_(faces) {}
  int roll(const Throw& die) override;
  /// Throws if some were not needed.
  void expect_all_used() const;

 private:
  std::span<const int> faces_;
  std::size_t used_ = 0;
};

}  // namespace rest
