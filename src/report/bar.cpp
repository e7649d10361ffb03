#include "report/bar.hpp"

#include <algorithm>
#include <string_view>

namespace rest::report {
namespace {

std::string repeated(std::string_view cell, int count) {
  std::string text;
  for (int done = 0; done < count; ++done) {
    text += cell;
  }
  return text;
}

/// The nearest number of cells, except that only nothing looks empty and only all looks full.
int filled(std::int64_t part, std::int64_t whole, int cells) {
  if (part <= 0 || part >= whole) {
    return part <= 0 ? 0 : cells;
  }
  const auto nearest = static_cast<int>(((part * cells) + (whole / 2)) / whole);
  return std::max(1, std::min(nearest, cells - 1));
}

Ink health_ink(int hp, int maximum) {
  if (hp > maximum / 2) {
    return Ink::good;
  }
  return hp > maximum / 4 ? Ink::wary : Ink::bad;
}

}  // namespace

std::string bar(std::int64_t part, std::int64_t whole, int cells) {
  return repeated("█", filled(part, whole, cells));
}

std::string health_bar(const Page& page, int before, int after, int maximum) {
  constexpr int cells = 10;
  const int now = filled(after, maximum, cells);
  const int kept = std::min(now, filled(before, maximum, cells));
  return page.paint(health_ink(after, maximum), repeated("█", kept) + repeated("▒", now - kept)) +
         page.paint(Ink::faint, repeated("·", cells - now));
}

}  // namespace rest::report
