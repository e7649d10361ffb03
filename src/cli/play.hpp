#pragma once

#include <functional>
#include <optional>
#include <string>

#include "rest/engine.hpp"
#include "rest/report.hpp"
#include "rest/request.hpp"

namespace rest::cli {

/// A call, and with it all that decides how it turns out.
struct Script {
  Call call;
  /// Whether each hit die that is offered is spent: "y,y,n".
  std::optional<std::string> answers;
};

/// What a person is asked while a procedure is played.
struct Questions {
  bool encounters = false;
  /// Choices, rolls and hit dice.
  bool everything = false;
  Style style;
  /// Called ahead of each question.
  std::function<void()> before_waiting;
};

/// Resolves a script, and adds to it the seed and whatever was answered, so that it gives the same
/// result again with nothing asked.
[[nodiscard]] Result play(const Rules& rules, const Party& party, Script& script,
                          const Questions& questions);

}  // namespace rest::cli
