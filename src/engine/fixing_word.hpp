#pragma once

#include <string>

#include "engine/requirements.hpp"

namespace rest {

/// The word or flag that would meet a requirement, ready for a shell: "stock:healing-kit+=1".
/// Empty if none is known.
[[nodiscard]] std::string fixing_word(Evaluator& evaluator, const Requirement& requirement);

}  // namespace rest
