#pragma once

#include <cstdint>

namespace rest {

/// Where a report puts something. A rule file says so with "show".
enum class Prominence : std::uint8_t {
  usual,
  headline,  // before all else
  verbose,   // routine, and so only in a verbose report
};

}  // namespace rest
