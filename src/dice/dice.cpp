#include "rest/dice.hpp"

#include <random>
#include <string>

#include <fmt/format.h>

#include "dice/seeded_face.hpp"
#include "rest/error.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

std::string describe(const Throw& die) {
  const std::string whose = die.who == the_party ? "the" : printable(die.name) + "'s";
  return fmt::format("{} d{} for {}", whose, die.sides, printable(die.step));
}

}  // namespace

void check_face(int face, const Throw& die, std::string_view given_by) {
  if (face < 1 || face > die.sides) {
    throw Error(Fault::usage, fmt::format("{} gives {} as {}, which has no such face", given_by,
                                          face, describe(die)));
  }
}

std::uint64_t mix(std::uint64_t key, std::string_view more) {
  constexpr std::uint64_t fnv_prime = 0x100000001b3U;
  for (const char byte : more) {
    key = (key ^ static_cast<unsigned char>(byte)) * fnv_prime;
  }
  return mix(key, more.size());
}

int SeededDice::roll(const Throw& die) { return seeded_face(mix(key_, die.key), die.sides); }

std::uint64_t random_seed() {
  // 32 bits are plenty for a default, and short enough to read out.
  static thread_local std::random_device device;
  return device();
}

int ListedDice::roll(const Throw& die) {
  if (used_ == faces_.size()) {
    throw Error(Fault::usage, fmt::format("--rolls has too few faces: after {} comes {}",
                                          faces_.size(), describe(die)));
  }
  check_face(faces_[used_], die, "--rolls");
  return faces_[used_++];
}

void ListedDice::expect_all_used() const {
  if (used_ < faces_.size()) {
    throw Error(Fault::usage,
                fmt::format("--rolls has too many faces: it gives {}, and {} rolled", faces_.size(),
                            used_ == 1 ? "1 die is" : fmt::format("{} dice are", used_)));
  }
}

}  // namespace rest
