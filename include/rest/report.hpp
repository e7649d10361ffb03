#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "rest/engine.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"

namespace rest {

struct SaveNote;

/// How text for people is written. In each, users' text is shown and never acted on.
enum class Format : std::uint8_t {
  terminal,
  markdown,  // for Discord and wikis
};

struct Style {
  /// These two are for `Format::terminal`.
  bool colour = false;
  std::size_t width = 80;
  Format format = Format::terminal;
};

/// How much of a rest its report tells. Each has the headlines, the table and what to remember.
enum class Detail : std::uint8_t {
  usual,    // a line for each character
  verbose,  // every roll with its arithmetic, step by step
  outcome,  // no more, for those who have just played it through
};

[[nodiscard]] std::string text_report(const Result& result, Style style = {},
                                      Detail detail = Detail::usual);

/// Whether the history keeps only a summary of a request, and no verbose report.
[[nodiscard]] inline bool is_long_trek(const Plan& plan) {
  constexpr std::int64_t most_character_days = 250;
  return plan.request.days > 1 &&
         std::ssize(plan.members) * plan.request.days > most_character_days;
}

/// `resolve` in memory that does not grow with the days. The result has no events for them, so it
/// serves only for a text report that is not verbose.
[[nodiscard]] Result resolve_in_summary(Plan plan, Chooser* chooser = nullptr,
                                        Dice* dice = nullptr);

/// What the history keeps of a result.
[[nodiscard]] SaveNote save_note(const Result& result, std::string command);

/// The party at a glance.
[[nodiscard]] std::string text_status(const BoundRules& rules, const Party& party,
                                      Style style = {});

/// The same as JSON: the reminders and the party.
[[nodiscard]] std::string json_status(const BoundRules& rules, const Party& party,
                                      std::string_view party_json,
                                      std::string_view rules_folder = "");

/// The rules as a handout for players, with their rulings marked.
[[nodiscard]] std::string handout(const BoundRules& rules,
                                  Style style = {.format = Format::markdown});

struct JsonOptions {
  bool saved = false;
  /// All on one line, in place of one event to a line.
  bool one_line = false;
  /// JSON for an "id" member, if it is not empty.
  std::string_view id;
  /// The folder that the party's rule file is found from, if it is not empty.
  std::string_view rules_folder;
};

/// Appends the result document and a line end. `party_json` is from `PartyFile::party_json`.
void append_json_report(std::string& out, const Result& result, std::string_view party_json,
                        const JsonOptions& options = {});

}  // namespace rest
