#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rest/json.hpp"
#include "rest/limits.hpp"

namespace rest::foundry {

/// A value in an export, or the lack of one: Foundry omits a field or writes null as it pleases.
/// Reading one as what it is not throws `Fault::invalid_file`.
class Field {
 public:
  Field() = default;
  explicit Field(json::Value value);

  explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] bool is(json::Kind kind) const { return value_ && value_->is(kind); }
  [[nodiscard]] std::string_view key() const { return value_ ? value_->key() : ""; }
  [[nodiscard]] Location where() const { return value_ ? value_->where() : Location{}; }

  /// The field at a path such as "system.attributes.hp". Keys match exactly.
  [[nodiscard]] Field operator[](std::string_view path) const;
  /// The elements of a list or the members of an object, since versions differ in which they use.
  [[nodiscard]] std::vector<Field> entries() const;

  /// Empty if it is missing. A number gives its spelling.
  [[nodiscard]] std::string_view text() const;
  /// As `text`, but a list or an object gives its JSON and is no error.
  [[nodiscard]] std::string_view spelling() const;
  [[nodiscard]] std::optional<int> whole(int min = 0, int max = limits::number) const;
  [[nodiscard]] bool flag() const;

 private:
  std::optional<json::Value> value_;
};

/// A name as an id that is easy to type: "Healer's Kit" gives "healers-kit". A very long one is
/// cut short.
[[nodiscard]] std::string slug(std::string_view name);

/// What formulas call an item: its identifier, or else the slug of its name.
[[nodiscard]] std::string identifier_of(const Field& item);

}  // namespace rest::foundry
