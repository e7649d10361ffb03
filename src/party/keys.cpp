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
    if constexpr (std::same_as<List, std::vector<Track>>) {
      keys.back().lenient = declared[index].lenient;
    } else {
      keys.back().lenient = spec != nullptr && shape == Shape::input;
    }
  }
}

}  // namespace

std::vector<Key> built_in_keys(std::span<const FieldSpec> fields) {
  std::vector<Key> keys;
  for (const FieldSpec& spec : fields) {
    if (!spec.name.text().empty()) {
      keys.push_back(
          {spec.name.text(), spec.name.key(), spec.shape, &spec, 0, spec.has(field_flag::lenient)});
    }
  }
  return keys;
}

std::vector<Key> character_keys(const BoundRules& rules) {
  std::vector<Key> keys = keys_of<Character>();
  std::erase_if(keys, [&](const Key& key) {
    return key.lenient &&
           (find_key(rules.tracks, key.folded) || find_key(rules.lists, key.folded) ||
            find_key(rules.word_tracks, key.folded));
  });
  for (const FieldSpec& spec : fields_of<Character>) {
    if (spec.has(field_flag::named_by_rules) && spec.shape == Shape::list) {
      add_keys(keys, rules.lists, spec.shape, &spec);
    } else if (spec.has(field_flag::named_by_rules) && spec.shape == Shape::input) {
      add_keys(keys, rules.word_tracks, spec.shape, &spec);
    } else if (spec.has(field_flag::named_by_rules)) {
      add_keys(keys, rules.tracks, spec.shape, &spec);
    }
  }
  return keys;
}

std::vector<Key> party_keys(const BoundRules& rules) {
  std::vector<Key> keys = keys_of<Party>();
  add_keys(keys, rules.shared_tracks, Shape::number, &spec_of(Field::shared_track));
  return keys;
}

std::vector<Key> input_keys(const BoundRules& rules) {
  std::vector<Key> keys;
  add_keys(keys, rules.inputs, Shape::input, nullptr);
  return keys;
}

std::vector<Key> ability_keys(const BoundRules& rules) {
  std::vector<Key> keys;
  add_keys(keys, rules.abilities, Shape::number, nullptr);
  for (Index ability = 0; ability < size_of(rules.abilities); ++ability) {
    for (const Id& spelling : rules.abilities[ability].spellings) {
      if (keys.size() < 2 * limits::rule_entries) {
        keys.push_back({spelling.text, spelling.key, Shape::number, nullptr, ability});
      }
    }
  }
  return keys;
}

void refuse_other_names(json::Value object, const FieldSpec& absent,
                        std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto member = object.find(name)) {
      fail_at(member->key_where(),
              fmt::format("{} is not read; say how many there are now with \"{}\"",
                          quote(member->key()), absent.name.text()));
    }
  }
}

void fail_missing(json::Value sheet, const Character& character, const FieldSpec& spec) {
  const std::string& name = character.id.text;
  fail_at(sheet.where(),
          fmt::format("{} has no '{}'", name.empty() ? "this character" : printable(name),
                      spec.name.text()));
}

void fail_missing(json::Value pool, const FieldSpec& spec) {
  fail_at(pool.key_where(), fmt::format("{} needs '{}', and 'left' if some are spent",
                                        quote(pool.key()), spec.name.text()));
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
