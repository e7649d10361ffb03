#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "party/patch.hpp"
#include "text/json.hpp"

namespace rest {

/// An object that is being written: one in the file, which is patched, or a new one.
class ObjectWriter {
 public:
  /// Anything but an object counts as new.
  ObjectWriter(Patch& patch, std::optional<json::Value> value)
      : patch_(&patch),
        object_(value && value->is(json::Kind::object) ? value : std::nullopt),
        short_form_(value && !object_) {}

  [[nodiscard]] bool is_new() const { return !object_; }
  /// Whether it is new, and takes the place of a plain value such as `"rage": 2`.
  [[nodiscard]] bool replaces_short_form() const { return short_form_; }
  [[nodiscard]] Patch& patch() const { return *patch_; }
  [[nodiscard]] std::optional<json::Value> find(std::string_view key) const;
  /// In the file's order.
  [[nodiscard]] std::vector<json::Value> members() const;

  /// Sets the member with this key, however the file spells it.
  void put(std::string_view key, std::string json) { put(key, find(key), std::move(json)); }
  /// The same, where the member has been looked for already.
  void put(std::string_view key, std::optional<json::Value> member, std::string json);
  void erase(std::optional<json::Value> member);

  /// Calls `write` with the object under a key, which is added only if it gains members.
  template <class Write>
  void within(std::string_view key, Write write) {
    within(key, find(key), write);
  }
  template <class Write>
  void within(std::string_view key, std::optional<json::Value> member, Write write) {
    ObjectWriter inner(*patch_, member);
    write(inner);
    if (!inner.new_members_.empty()) {
      put(key, member, inner.new_json(" ", " "));
    }
  }

  /// A new object's JSON, with these blanks before each member and before its end.
  [[nodiscard]] std::string new_json(std::string_view before_each,
                                     std::string_view before_end) const;

 private:
  Patch* patch_;
  std::optional<json::Value> object_;
  bool short_form_;
  std::vector<std::string> new_members_;
};

}  // namespace rest
