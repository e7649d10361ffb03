#pragma once

// What the JSON documents share.

#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "rest/party.hpp"

namespace rest::report {

using Json = nlohmann::ordered_json;

/// On one line. A path need not be UTF-8, so stray bytes are replaced.
[[nodiscard]] inline std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void set_unless_empty(Json& object, const char* key, const auto& value) {
  if (!value.empty()) {
    object[key] = value;
  }
}

/// The list "unread": what the party file holds that was not read.
[[nodiscard]] inline Json unread_json(const Party& party) {
  Json list = Json::array();
  for (const Unread& key : party.unread) {
    Json entry{{"field", key.field}};
    set_unless_empty(entry, "who", key.who);
    set_unless_empty(entry, "hint", key.hint);
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace rest::report
