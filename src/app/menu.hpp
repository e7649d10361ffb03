#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rest/engine.hpp"

namespace rest::app {

using Menu = std::vector<const Activity*>;

/// Plays the rest with one more word. Throws `Error` if that is refused.
using WordTrial = std::function<Result(const std::string& word)>;

/// The activities that a character may choose, and that would not be skipped.
[[nodiscard]] Menu menu_for(const Plan& plan, Index who, const WordTrial& try_word);

[[nodiscard]] Menu without(Menu menu, const Menu& others);

/// What more than half of the characters' menus have.
[[nodiscard]] Menu usual_menu(const BoundRules& rules, const std::map<Index, Menu>& menus);

/// How a character's menu differs from the usual one, or else all of it if that is shorter.
[[nodiscard]] std::string format_own_menu(const std::string& name, const Menu& own,
                                          const Menu& usual, std::size_t width);

/// How to type each, after `lead`, as many to a line as fit. Empty if there are none.
[[nodiscard]] std::string format_menu(std::string lead, const Menu& menu, std::size_t width);

}  // namespace rest::app
