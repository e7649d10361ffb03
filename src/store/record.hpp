#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rest/store.hpp"

namespace rest::store {

/// A party file's bytes, or nothing if there is no file.
using Contents = std::optional<std::string>;

/// Equal but for their line ends, which git may convert.
[[nodiscard]] bool same_text(const Contents& one, const Contents& other);

/// One line of the history: "the party is now at this step, and holds this". The last one is
/// therefore all that a save needs. docs/saving.md gives the format, which every release must read.
struct Record {
  enum class Kind : std::uint8_t {
    /// A new step.
    step,
    /// Back at a step that has a line already. Only that line has the report.
    revisit,
    /// From a later release, and passed over.
    unknown
  };

  Kind kind = Kind::step;
  HistoryStep step;
  /// The number of the newest step, which `redo` heads for.
  std::size_t newest = 0;
  Contents party;
  /// Format 1 did not keep this step's party.
  bool lost = false;

  [[nodiscard]] bool holds(const Contents& contents) const {
    return !lost && same_text(party, contents);
  }
};

/// A new step after `last`, which is null for the first.
[[nodiscard]] Record next_step(const Record* last, HistoryStep::Origin origin, SaveNote note,
                               Contents party);

/// A step for a change that was made outside `rest`. `certain` says that no step can be missing.
[[nodiscard]] Record external_step(const Record* last, Contents party, bool certain);

/// The line, without its end.
[[nodiscard]] std::string encode(const Record& record);

/// Nothing for a line that is damaged, or of another format.
[[nodiscard]] std::optional<Record> decode(std::string_view line);

}  // namespace rest::store
