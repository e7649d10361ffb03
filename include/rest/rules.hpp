#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rest/source.hpp"

namespace rest {

/// The version of the party file, rule file and result document.
inline constexpr int format_version = 1;

// The parts of a game system. Outside the library they are only pointed to.
struct BoundRules;
struct Procedure;
struct Step;
struct Activity;
struct ActivityOption;
struct CheckKind;
struct LookupTable;

/// A game system: a rule file and those that it extends, checked and bound. Copies share it. Plans,
/// requests and results point into it, so one copy must outlive them.
class Rules {
 public:
  explicit Rules(std::shared_ptr<const BoundRules> bound) : bound_(std::move(bound)) {}

  /// The shipped name or the path by which it was loaded.
  [[nodiscard]] const std::string& name() const;
  /// By name or alias.
  [[nodiscard]] bool has_procedure(std::string_view name) const;

  /// It stands wherever the library takes rules.
  operator const BoundRules&() const { return *bound_; }
  const BoundRules& operator*() const { return *bound_; }
  const BoundRules* operator->() const { return bound_.get(); }

 private:
  std::shared_ptr<const BoundRules> bound_;
};

[[nodiscard]] std::string_view name_of(const Activity& activity);

/// A file of rules/, built into the library.
struct ShippedFile {
  std::string_view name;
  std::string_view text;
};

/// What a rule file extends when it does not say. It is shipped, but it is not a system.
inline constexpr std::string_view base_rules = "base";

/// All of them, `base_rules` included, by name.
[[nodiscard]] std::span<const ShippedFile> shipped_files();
[[nodiscard]] std::vector<std::string_view> shipped_systems();
[[nodiscard]] const ShippedFile* find_shipped(std::string_view name);

/// Loads a shipped system, or else the file at that path from `folder`. Throws
/// `Fault::invalid_file` with every mistake found, each starting a line of the message.
[[nodiscard]] Rules load_rules(std::string_view name, const std::filesystem::path& folder = {},
                               Location named_at = {});

/// Compiles a rule file that is already in memory. What it extends is found from `folder`.
[[nodiscard]] Rules compile_rules(Source source, const std::filesystem::path& folder = {});

}  // namespace rest
