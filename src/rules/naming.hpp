#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "rules/bound_rules.hpp"

namespace rest {

/// How a party file in `folder` names the rules that a user named from the working folder.
[[nodiscard]] inline std::string rules_name_in(const std::filesystem::path& folder,
                                               const std::string& name) {
  if (const ShippedFile* const shipped = find_shipped(name)) {
    return std::string(shipped->name);
  }
  if (folder.empty() || std::filesystem::path(name).is_absolute()) {
    return name;
  }
  std::error_code ignored;
  return std::filesystem::proximate(name, folder, ignored).generic_string();
}

/// A result document's `rules_folder`: `folder` made absolute, or empty if the rules need none.
[[nodiscard]] inline std::string recorded_rules_folder(const BoundRules& rules,
                                                       const std::filesystem::path& folder) {
  std::error_code ignored;
  return find_shipped(rules.name) != nullptr
             ? ""
             : absolute(folder / ".", ignored).lexically_normal().string();
}

}  // namespace rest
