#pragma once

#include <cstddef>
#include <string_view>

#include "formula/formula.hpp"
#include "rest/source.hpp"

namespace rest {

/// Text from a rule file, and where it stands there.
struct Excerpt {
  std::string_view text;
  Location where;
  /// False if escapes have moved the text, so that only its start can be pointed at.
  bool exact = true;

  [[nodiscard]] Location at(std::size_t position) const {
    return {where.source, where.offset + (exact ? static_cast<Index>(position) : 0)};
  }
  [[nodiscard]] Excerpt part(std::size_t position, std::size_t size) const {
    return {text.substr(position, size), at(position), exact};
  }
};

/// Whether a formula takes this word for a number, a time or dice, and not for a name.
[[nodiscard]] bool starts_as_figure(std::string_view word);

/// The letters, digits and hyphens around a place in a rule file.
[[nodiscard]] Excerpt hyphenated_at(Location where);

/// Parses a formula, leaving its names to be resolved. Throws `Fault::invalid_file`.
[[nodiscard]] Formula parse_formula(const Excerpt& excerpt);

/// The same for each pair of braces in a sentence.
[[nodiscard]] TextTemplate parse_template(const Excerpt& excerpt);

}  // namespace rest
