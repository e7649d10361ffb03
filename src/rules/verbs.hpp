#pragma once

#include <span>
#include <string_view>

#include "rules/block_reader.hpp"

namespace rest {

/// One effect in a rule file, being read.
struct VerbSite {
  BlockReader& reader;
  const MergedJson& effect;
  /// The member whose key is the verb.
  const MergedJson& verb;
  const Context& context;
};

struct VerbSpec {
  std::string_view name;
  /// The keys that may stand beside it.
  std::array<std::string_view, 5> keys;
  /// Also tells the context what the effect may change.
  Effect::Verb (*read)(const VerbSite&);
};

[[nodiscard]] std::span<const VerbSpec> all_verbs();
[[nodiscard]] bool is_verb(std::string_view key);

}  // namespace rest
