#include "party/keys.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace rest {
namespace {

/// Adds a key for each thing that the rules declare.
template <class List>
void add_keys(std::vector<Key>& keys, const List& declared, Shape shape, const FieldSpec* spec) {
  for (Index index = 0; index < size_of(declared); ++index) {
    keys.push_back({declared[index].id.text, declared[index].id.key, shape, spec, index});
  }
}

}  // namespace

std::vector<Key> built_in_keys(std::span<const FieldSpec> fields) {
  std::vector<Key> keys;
  for (const FieldSpec& spec : fields) {
    if (!spec.name.text().empty()) {
      keys.push_back({spec.name.text(), spec.name.key(), spec.shape, &spec});
    }
  }
  return keys;
}

std::vector<Key> character_keys(const BoundRules& rules) {
  std::vector<Key> keys = keys_of<Character>();
  for (const FieldSpec& spec : fields_of<Character>) {
    if (spec.has(field_flag::named_by_rules) && spec.shape == Shape::list) {
      add_keys(keys, rules.lists, spec.shape, &spec);
    } else if (spec.has(field_flag::named_by_rules)) {
      add_keys(keys, rules.tracks, spec.shape, &spec);
    }
  }
  return keys;
}

std::vector<Key> input_keys(const BoundRules& rules) {
  std::vector<Key> keys;
  add_keys(keys, rules.inputs, Shape::input, nullptr);
  return keys;
}

const std::vector<Key>& ability_keys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> both;
    for (const auto& names : {ability_names, ability_full_names}) {
      for (Index ability = 0; ability < ability_count; ++ability) {
        both.push_back({names[ability], names[ability], Shape::number, nullptr, ability});
      }
    }
    return both;
  }();
  return keys;
}

void fail_duplicate(json::Value member) {
  fail_at(member.key_where(), fmt::format("duplicate key {}; keep only one", quote(member.key())));
}

void fail_near_miss(json::Value member, std::string_view known) {
  fail_at(member.key_where(),
          fmt::format("unknown key {}; did you mean {}? If it is your own, move it under \"notes\"",
                      quote(member.key()), quote(known)));
}

const Key* match_key(std::string_view written, std::span<const Key> known) {
  // Nearly all files use the manual's spelling, and need no folding.
  auto found =
      std::ranges::find_if(known, [&](const Key& key) { return same_text(key.name, written); });
  if (found == known.end()) {
    found = std::ranges::find(known, fold(written), &Key::folded);
  }
  return found == known.end() ? nullptr : &*found;
}

}  // namespace rest
