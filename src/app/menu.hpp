#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rest/engine.hpp"

namespace rest::app {

using Menu = std::vector<const Activity*>;

/// Plays the rest with one more word. Throws `Error` if that is refused.
using WordTrial = std::function<Result(const std::string& word)>;

/// The activities that a character may choose, and that would not be skipped.
[[nodiscard]] Menu menu_for(const Plan& plan, Index who, const WordTrial& try_word);

/// How to type each, after `lead`, as many to a line as fit. Empty if there are none.
[[nodiscard]] std::string format_menu(std::string lead, const Menu& menu, std::size_t width);

}  // namespace rest::app
