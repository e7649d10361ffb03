#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rest::report {

/// What some words are. Each renderer decides how that looks.
enum class Role : std::uint8_t {
  plain,
  strong,
  faint,
  good,
  warning,
  bad,
  code,      // to be typed exactly
  row_name,  // may be cut short, to keep a table narrow
};

struct Span {
  std::string text;
  Role role = Role::plain;
};

/// A run of spans. They hold users' text as it came: only a renderer escapes it.
class Text {
 public:
  Text() = default;
  Text(std::string words, Role role = Role::plain);
  Text(const char* words) : Text(std::string(words)) {}

  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
  [[nodiscard]] bool empty() const { return spans_.empty(); }
  /// The words without their roles.
  [[nodiscard]] std::string plain() const;

  Text& operator+=(const Text& more);
  friend Text operator+(Text left, const Text& right) {
    left += right;
    return left;
  }
  friend Text capitalized(Text text);

 private:
  /// None is empty, and neighbours differ in role.
  std::vector<Span> spans_;
};

[[nodiscard]] inline Text code(std::string_view words) { return {std::string(words), Role::code}; }

/// With its first letter in upper case, if that is ASCII.
[[nodiscard]] std::string capitalized(std::string text);

/// Adds an entry to a list, with `separator` between entries. An empty entry adds nothing.
void extend(std::string& list, std::string_view separator, std::string_view entry);
void extend(Text& list, const char* separator, const Text& entry);

/// Adds a clause after the separator, or after a space if `text` ends with a full stop.
void add_clause(Text& text, const Text& clause, const char* separator = "; ");

}  // namespace rest::report
