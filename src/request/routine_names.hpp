#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "rest/rules.hpp"

namespace rest {

/// What a name becomes: another, an empty one to drop it, or nothing to leave it as it is.
using NameChange = std::function<std::optional<std::string>(std::string_view name)>;

/// A word of a routine, with each argument that names a character changed. Nothing if it loses
/// all the names of one parameter, since the activity would then fall on someone else.
[[nodiscard]] std::optional<std::string> change_names(const Rules& rules, std::string_view word,
                                                      const NameChange& change);

}  // namespace rest
