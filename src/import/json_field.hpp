#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rest/limits.hpp"
#include "text/json.hpp"

namespace rest::importer {

/// A value in an export, or the lack of one: a field may be omitted or null.
/// Reading one as what it is not throws `Fault::invalid_file`.
class JsonField {
 public:
  JsonField() = default;
  explicit JsonField(json::Value value);

  explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] bool is(json::Kind kind) const { return value_ && value_->is(kind); }
  [[nodiscard]] std::string_view key() const { return value_ ? value_->key() : ""; }
  [[nodiscard]] Location where() const { return value_ ? value_->where() : Location{}; }

  /// The field at a path such as "system.attributes.hp". Keys match exactly.
  [[nodiscard]] JsonField operator[](std::string_view path) const;
  /// The elements of a list or the members of an object, since versions differ in which they use.
  [[nodiscard]] std::vector<JsonField> entries() const;

  /// Empty if it is missing. A number gives its spelling.
  [[nodiscard]] std::string_view text() const;
  /// As `text`, but a list or an object gives its JSON and is no error.
  [[nodiscard]] std::string_view spelling() const;
  [[nodiscard]] std::optional<int> whole(int min = 0, int max = limits::number) const;
  [[nodiscard]] bool flag() const;

 private:
  std::optional<json::Value> value_;
};

}  // namespace rest::importer
