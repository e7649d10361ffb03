#include "party/similarity.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "model/notation.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// Longer text is prose, in which any word may come up.
constexpr std::size_t longest_name = 40;

/// The folded words of a name, parted by punctuation, digits and capitals, as in "maxHP".
std::vector<std::string> words_in(std::string_view name) {
  const auto lower = [](char c) {
    return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) > '\x7f';
  };
  std::vector<std::string> words;
  char last = 0;
  bool in_word = false;
  for (const char c : name.size() > longest_name ? "" : name) {
    const bool upper = c >= 'A' && c <= 'Z';
    if (upper || lower(c)) {
      if (!in_word || (upper && lower(last))) {
        words.emplace_back();
      }
      words.back() += upper ? static_cast<char>(c - 'A' + 'a') : c;
    }
    in_word = upper || lower(c);
    last = c;
  }
  return words;
}

/// "day" and "days", "temp" and "temporary", or "hunger" and "hungry".
bool same_stem(std::string_view left, std::string_view right) {
  constexpr std::size_t shortest_stem = 4;
  constexpr std::size_t longest_ending = 2;
  if (left.size() > right.size()) {
    std::swap(left, right);
  }
  const auto stem = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  if (stem >= shortest_stem) {
    return stem + longest_ending >= left.size();
  }
  return stem == left.size() && (right.size() == stem || right.substr(stem) == "s");
}

bool is_list(json::Value value) {
  return value.is(json::Kind::object) || value.is(json::Kind::array);
}

bool is_pool(json::Value value) { return value.find("max").has_value(); }

/// The names in a list, however it is kept: as keys, as texts, or as objects that have a name.
Names names_in(json::Value value) {
  Names names = value.is(json::Kind::string) ? split(value.text(), ',') : Names();
  for (const json::Value entry : value) {
    const auto name = entry.find("name") ? entry.find("name") : entry.find("id");
    names.push_back(value.is(json::Kind::object) ? entry.key() : name.value_or(entry).text());
  }
  return names;
}

}  // namespace

bool has_words_of(std::string_view whole, std::string_view part) {
  const std::vector<std::string> have = words_in(whole);
  const std::vector<std::string> wanted = words_in(part);
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& word) {
    return std::ranges::any_of(have, [&](const std::string& own) { return same_stem(own, word); });
  });
}

bool extends(std::string_view name, std::string_view known) {
  std::vector<std::string> words = words_in(name);
  if (!words.empty()) {
    words.pop_back();
  }
  return !words.empty() && std::ranges::equal(words, words_in(known), same_stem);
}

bool is_kept_in(const BoundRules& rules, Shape shape, std::string_view name, bool exact) {
  const std::string key = fold(name);
  const auto is_it = [&](std::string_view known) {
    return fold(known) == key || (!exact && has_words_of(name, known) &&
                                  words_in(name).size() <= words_in(known).size() + 1);
  };
  const auto in = [&](const auto& names) { return std::ranges::any_of(names, is_it); };
  switch (shape) {
    case Shape::setting:
      return in(names_of(rules.inputs));
    case Shape::items:
      return find_key(rules.items, rules.item_id(name).key) || in(names_of(rules.items));
    case Shape::skills:
      // Only exactly, since "passive_perception" is no skill.
      return find_key(rules.skills, rules.skill_id(name).key).has_value();
    case Shape::abilities:
      return rules.find_ability(key) || in(names_of(rules.abilities));
    case Shape::conditions:
      return in(names_of(rules.conditions));
    case Shape::routines:
      return rules.find_procedure(key) != nullptr ||
             find_key(rules.activities, fold(name.substr(0, name.find('='))));
    default:
      return false;
  }
}

bool could_fill(Shape shape, json::Value value) {
  switch (shape) {
    case Shape::text:
    case Shape::batches:
      return false;
    case Shape::duration:
      return parse_duration(value.text()).has_value();
    case Shape::number:
    case Shape::count:
    case Shape::flag:
      return parse_halves(value.text()) || parse_flag(value.text()) || value.is(json::Kind::object);
    case Shape::die:
    case Shape::roll:
    case Shape::hit_dice:
    case Shape::period:
    case Shape::input:
      return true;
    default:
      return is_list(value);
  }
}

bool is_typical_of(const BoundRules& rules, const Key& key, json::Value value) {
  const auto roll = parse_dice_roll(value.text());
  switch (key.shape) {
    case Shape::count:
      return roll && roll->count == 0;
    case Shape::die:
    case Shape::roll:
    case Shape::hit_dice:
      return roll && roll->count > 0;
    case Shape::period:
      // People write periods in too many ways to tell one from other text.
      return !roll;
    case Shape::input:
      return find_key(rules.inputs[key.index].choices, fold(value.text())).has_value();
    case Shape::pools:
      return is_pool(value) || std::ranges::any_of(value, is_pool);
    case Shape::setting:
      if (std::ranges::any_of(input_keys(rules), [&](const Key& input) {
            return is_typical_of(rules, input, value);
          })) {
        return true;
      }
      break;
    case Shape::skills:
    case Shape::abilities:
      if (!is_list(value)) {
        return false;
      }
      break;
    default:
      break;
  }
  return std::ranges::any_of(names_in(value), [&](std::string_view name) {
    return is_kept_in(rules, key.shape, name, !is_list(value) && key.shape != Shape::items);
  });
}

}  // namespace rest
