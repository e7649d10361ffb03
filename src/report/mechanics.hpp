#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/text.hpp"
#include "rules/bound_rules.hpp"

/// The working parts of a rule, in words. They come from what will really run, so a changed number
/// shows even where its rule's text was left as it was.
namespace rest::report {

/// What a block needs, uses, checks and gives, a sentence each. `in_full` adds all its effects,
/// for a rule that has no text of its own.
[[nodiscard]] std::vector<Text> mechanics(const BoundRules& rules, const Block& block,
                                          bool in_full);

/// "raises `hp` by 2; gives `cold`".
[[nodiscard]] Text effects_in_words(const BoundRules& rules, std::span<const Effect> effects);

/// "Needs a kit and a fire.", or nothing.
[[nodiscard]] Text needs_in_words(const BoundRules& rules, const std::vector<Need>& needs);

/// "It takes 6 to 8 hours."
[[nodiscard]] Text length_in_words(const Procedure& procedure);

[[nodiscard]] Text adjustment_in_words(const Adjustment& adjustment);

/// What a feature adds to steps, changes in values, and unlocks.
[[nodiscard]] Text feature_in_words(const BoundRules& rules, Index feature);

/// "Ruling: ...", or nothing.
[[nodiscard]] Text ruling_in_words(std::string_view ruling);

/// A sentence with a constant's number, or else a name in brackets, for each of its formulas.
[[nodiscard]] std::string with_placeholders(const BoundRules& rules, const TextTemplate& sentence);

}  // namespace rest::report
