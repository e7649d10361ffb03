#include "rest/dice.hpp"

#include <random>
#include <string>

#include <fmt/format.h>
#include <pcg_random.hpp>

#include "rest/error.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

std::string describe(const Throw& die) {
  const Roller& roller = *die.roller;
  const std::string whose = roller.who == nobody ? "the" : printable(roller.name) + "'s";
  return fmt::format("{} d{} for {}", whose, die.sides, printable(roller.step));
}

int checked(int face, const Throw& die, std::string_view given_by) {
  if (face < 1 || face > die.sides) {
    throw Error(Fault::usage, fmt::format("{} gives {} as {}, which has no such face", given_by,
                                          face, describe(die)));
  }
  return face;
}

}  // namespace

std::uint64_t mix(std::uint64_t key, std::string_view more) {
  constexpr std::uint64_t fnv_prime = 0x100000001b3U;
  for (const char byte : more) {
    key = (key ^ static_cast<unsigned char>(byte)) * fnv_prime;
  }
  return mix(key, more.size());
}

int SeededDice::roll(const Throw& die) {
  // The generator starts afresh for each die, so that no roll depends on another.
  pcg32_fast generator(mix(key_, die.key));
  // Lemire's multiply and shift. The loop, which almost never repeats, removes its bias.
  const auto sides = static_cast<std::uint32_t>(die.sides);
  std::uint64_t scaled = std::uint64_t{generator()} * sides;
  while (static_cast<std::uint32_t>(scaled) < sides &&
         static_cast<std::uint32_t>(scaled) < (0U - sides) % sides) {
    scaled = std::uint64_t{generator()} * sides;
  }
  return static_cast<int>(scaled >> 32U) + 1;
}

std::uint64_t random_seed() {
  // 32 bits are plenty for a default, and short enough to read out.
  static  // Naming the source spares the library asking the processor, which is slow in a virtual
          // machine.
      thread_local std::random_device device("/dev/urandom");
  return device();
}

int ListedDice::roll(const Throw& die) {
  if (used_ == faces_.size()) {
    throw Error(Fault::usage, fmt::format("--rolls has too few faces: after {} comes {}",
                                          faces_.size(), describe(die)));
  }
  return checked(faces_[used_++], die, "--rolls");
}

void ListedDice::expect_all_used() const {
  if (used_ < faces_.size()) {
    throw Error(Fault::usage,
                fmt::format("--rolls has too many faces: it gives {}, and {} rolled", faces_.size(),
                            used_ == 1 ? "1 die is" : fmt::format("{} dice are", used_)));
  }
}

int PlayersDice::roll(const Throw& die) {
  const Index who = die.roller->who;
  if (unused(who).empty()) {
    return others_->roll(die);
  }
  return checked(faces_[who][used_[who]++], die, "rolls=");
}

std::span<const int> PlayersDice::unused(Index who) const {
  return who < faces_.size() ? std::span(faces_[who]).subspan(used_[who]) : std::span<const int>();
}

}  // namespace rest
