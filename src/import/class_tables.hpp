#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rest/import.hpp"

/// What an export leaves out, from the rule file of the character's own edition.
namespace rest::importer {

/// A class that gains spell slots, which may be one that no rule file has.
struct Caster {
  int levels = 0;
  /// How many of its levels make one of a full caster.
  int divisor = 1;
  /// Even beside another such class.
  bool rounds_up = false;
};

/// The slots of each spell level in order, and then the pact slots. A maximum may be 0.
[[nodiscard]] std::vector<Resource> slots_of(std::string_view system,
                                             std::span<const Caster> casters, int pact_level);

/// The feature that a trait is, if the rules see it only where a sheet lists it.
[[nodiscard]] std::optional<Id> listed_feature(const BoundRules& rules, std::string_view trait);

/// Gives the pools that come with a class the rules' names and recharge, adds those that the export
/// lacks, and numbers namesakes.
void apply_class_tables(ExternalSheet& sheet);

}  // namespace rest::importer
