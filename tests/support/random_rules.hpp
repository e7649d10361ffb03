#pragma once

// Rule files for properties. They use every construct of the language, which the shipped ones
// don't.

#include <string>

namespace rest::test {

/// The text of a valid rule file with one procedure, `nap`. Call it inside a property.
[[nodiscard]] std::string random_rule_file();

}  // namespace rest::test
