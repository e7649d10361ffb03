#pragma once

#include <optional>
#include <string>

#include "report/turn.hpp"

namespace rest::report {

/// A turn without its arithmetic, its routine, or what the table and the reminders show anyway.
struct Gist {
  /// "wound-care Tom". Empty for a step that rolled nothing, whose outcome speaks for itself.
  std::string label;
  /// "20 vs 12".
  Text checks;
  /// "Tom +8 hp".
  Text outcome;
  /// Then the outcome says so, and why.
  bool skipped = false;

  /// "wound-care Tom 20 vs 12: Tom +8 hp". Empty if the turn is all routine.
  [[nodiscard]] Text whole() const;
};

[[nodiscard]] Gist gist_of(Turn turn, const Journal& journal, const Wording& wording);

/// What the rules say of an event. Deaths and encounters are headlines whatever this gives.
[[nodiscard]] Prominence prominence_of(const Event& event, const Wording& wording);
[[nodiscard]] bool is_headline(Turn turn, const Wording& wording);
[[nodiscard]] bool is_death(const Party& party, const event::Change& change);

}  // namespace rest::report
