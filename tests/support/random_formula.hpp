#pragma once

// Formulas over the names that `random_rule_file` declares.

#include <string>
#include <vector>

namespace rest::test {

/// What a formula may draw on where it stands.
struct FormulaSite {
  bool character = false;
  bool dice = false;
  /// Whether the file's named values may be used, which they may not in themselves.
  bool values = true;
  /// Further names of numbers, such as "total" or an argument.
  std::vector<std::string> names;

  [[nodiscard]] FormulaSite with(const std::vector<std::string>& more) const;
  [[nodiscard]] FormulaSite for_character() const;
  [[nodiscard]] FormulaSite without_dice() const;
};

[[nodiscard]] std::string random_number(const FormulaSite& site, int depth = 2);
[[nodiscard]] std::string random_test(const FormulaSite& site, int depth = 1);

}  // namespace rest::test
