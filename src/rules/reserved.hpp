#pragma once

#include <cstdint>

#include "rest/id.hpp"
#include "rest/source.hpp"
#include "rules/diagnostics.hpp"

namespace rest {

/// The built-in names that a rule file's own would stand among.
enum class Reserved : std::uint8_t { nothing, commands, flags, fields, party_fields };

/// Reports a name that clashes with one of them, or that could not be typed there.
void check_not_reserved(const Id& id, Location where, Reserved reserved, Diagnostics& diagnostics);

}  // namespace rest
