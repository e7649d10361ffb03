#include "party/keys.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest {

void fail_duplicate(json::Value member) {
  fail_at(member.key_where(), fmt::format("duplicate key {}; keep only one", quote(member.key())));
}

void fail_near_miss(json::Value member, std::string_view known) {
  fail_at(member.key_where(),
          fmt::format("unknown key {}; did you mean {}? If it is your own, move it under \"notes\"",
                      quote(member.key()), quote(known)));
}

std::size_t position_of(std::string_view written, std::span<const Key> known) {
  // Nearly all files use the manual's spelling, and need no folding.
  auto found =
      std::ranges::find_if(known, [&](const Key& key) { return same_text(key.name, written); });
  if (found == known.end()) {
    found = std::ranges::find(known, fold(written), &Key::folded);
  }
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace rest
