#pragma once

#include <optional>
#include <vector>

#include "party/unread.hpp"
#include "rest/party.hpp"
#include "text/json.hpp"

/// The fields that a stored party may use in its own way. Each reader gives nothing for such a
/// value, and adds it to `unread`.
namespace rest {

[[nodiscard]] std::optional<std::vector<Id>> read_features(json::Value value, UnreadKeys& unread);
[[nodiscard]] std::optional<std::vector<ClassLevels>> read_classes(json::Value value,
                                                                   UnreadKeys& unread);
/// `true` is 1. Unless the track is lenient, any other value that is not its number throws.
[[nodiscard]] std::optional<int> read_track(const Track& track, json::Value value,
                                            UnreadKeys& unread);
[[nodiscard]] std::optional<int> read_choice(const Parameter& track, json::Value value,
                                             UnreadKeys& unread);

/// Fills in `class` and `level` from `classes`, and names what the rules cannot tell from them.
void settle_classes(json::Value sheet, Character& character, UnreadKeys& unread);

}  // namespace rest
