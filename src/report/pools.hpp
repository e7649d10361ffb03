#pragma once

#include <span>
#include <string>

#include "rest/party.hpp"

namespace rest::report {

/// "spell-slots 4/4 1/3, rage 2/3 (long rest); ki 0/5 (short rest)". Pools that come back alike
/// stand together, and those numbered from 1 share their name.
[[nodiscard]] std::string pool_words(std::span<const Resource> pools);

}  // namespace rest::report
