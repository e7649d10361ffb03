#include "party/values.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evaluation/sheet_values.hpp"
#include "model/notation.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

template <class T>
T expect_kind(std::optional<T> parsed, json::Value value, std::string_view wanted) {
  if (!parsed) {
    json::fail_kind(value, wanted);
  }
  return *parsed;
}

/// A number with a sign is a modifier, and stands for a score that has it.
int read_score(const FieldSpec& spec, json::Value value, UnreadKeys& unread) {
  if (!is_signed(value.text())) {
    return read_number(spec, value);
  }
  if (const auto score = score_for_modifier(unread.rules(), value.text())) {
    return 2 * *score;
  }
  const int halves = read_number(spec, value);
  unread.add(value, fmt::format("no score has this modifier, so it is taken as a score of {}",
                                format_halves(halves)));
  return halves;
}

}  // namespace

int read_number(const FieldSpec& spec, json::Value value) {
  if (spec.shape == Shape::flag) {
    return json::as_flag(value) ? 1 : 0;
  }
  if (spec.shape == Shape::die) {
    return expect_kind(parse_die(value.text()), value, "a die such as \"d8\"");
  }
  if (!spec.has(field_flag::halves)) {
    return json::as_whole(value, spec.min, spec.max);
  }
  const auto halves = parse_halves(value.text());
  if (!halves || *halves < 0) {
    json::fail_kind(
        value, fmt::format("a score from 0 to {}, whole or with a half point", limits::number));
  }
  return *halves;
}

std::string_view read_text(const FieldSpec& spec, json::Value value) {
  return spec.has(field_flag::unquoted) ? json::as_typed(value) : json::as_text(value);
}

DiceRoll read_dice_roll(json::Value value) {
  static const std::string wanted =
      fmt::format("a number or up to {} dice, such as \"1d6+1\"", limits::dice_in_a_roll);
  return expect_kind(parse_dice_roll(value.text()), value, wanted);
}

std::optional<std::vector<Batch>> parse_batches(json::Value value) {
  std::vector<Batch> batches;
  for (const json::Value batch : value) {
    const auto text = [&](std::string_view key) {
      const auto member = batch.find(key);
      return member ? member->text() : "";
    };
    const auto count = parse_whole(text("count"));
    const auto lasts = parse_duration(text("lasts"));
    if (!count || *count < 0 || !lasts || lasts->unit == Duration::Unit::rest) {
      return std::nullopt;
    }
    batches.push_back({*count, *lasts, parse_duration(text("untilnight"))});
  }
  return value.is(json::Kind::array) ? std::optional(batches) : std::nullopt;
}

std::string batches_json(std::span<const Batch> batches) {
  std::vector<std::string> objects;
  for (const auto& [count, lasts, until_night] : batches) {
    objects.push_back(fmt::format(
        R"({{ "count": {}, "lasts": "{}"{} }})", count, to_text(lasts),
        until_night ? fmt::format(R"(, "until_night": "{}")", to_text(until_night)) : ""));
  }
  return fmt::format("[{}]", fmt::join(objects, ", "));
}

std::vector<std::string> read_texts(json::Value value) {
  if (value.is(json::Kind::string)) {
    return {std::string(value.text())};
  }
  std::vector<std::string> texts;
  for (const json::Value element : json::as_array(value)) {
    texts.emplace_back(json::as_text(element));
  }
  return texts;
}

std::vector<std::string> read_names(json::Value value) {
  if (!value.is(json::Kind::string)) {
    return read_texts(value);
  }
  const auto names = split(value.text(), ',');
  return {names.begin(), names.end()};
}

PerAbility<std::optional<int>> read_per_ability(const FieldSpec& spec, json::Value object,
                                                std::span<const Key> keys, UnreadKeys& unread) {
  const bool scores = spec.field == Field::half_points;
  PerAbility<std::optional<int>> numbers(unread.rules().abilities.size());
  std::optional<int> best_unsigned;
  unread.read(object, KeyScope::closed, keys, [&](const Key& key, json::Value value) {
    std::optional<int>& number = numbers[key.index];
    if (number) {
      fail_duplicate(value);
    }
    number = scores ? read_score(spec, value, unread) : read_number(spec, value);
    if (scores && best_unsigned < *number / 2 && !is_signed(value.text())) {
      best_unsigned = *number / 2;
    }
  });
  // Where modifiers are not scores, hardly anyone's best score is this low.
  constexpr int low_score = 5;
  if (best_unsigned && *best_unsigned <= low_score &&
      find_score(unread.rules(), {&*best_unsigned, 1}, [](int modifier) { return modifier < 0; })) {
    unread.add(object, R"(these are taken as scores; write a modifier with its sign, as "+2")");
  }
  return numbers;
}

std::vector<std::optional<int>> read_setting(json::Value object, UnreadKeys& unread) {
  const BoundRules& rules = unread.rules();
  std::vector<std::optional<int>> setting(rules.inputs.size());
  unread.read(object, KeyScope::closed, input_keys(rules), [&](const Key& key, json::Value value) {
    const Parameter& input = rules.inputs[key.index];
    setting[key.index] = parse_value(input, json::as_typed(value));
    if (!setting[key.index]) {
      fail_at(value.where(),
              fmt::format("{} {}", quote(value.key()), explain_value(input, value.text())));
    }
  });
  return setting;
}

bool is_signed(std::string_view number) {
  number = trim(number);
  return number.starts_with('+') || number.starts_with('-') || number.starts_with("\u2212");
}

std::optional<int> score_for_modifier(const BoundRules& rules, std::string_view modifier) {
  // The most usual first: even before odd, and near 10 before far from it.
  static constexpr std::array scores{10, 8, 12, 6, 14, 4, 16, 2, 18, 20, 22, 24, 26, 28, 30, 9,
                                     11, 7, 13, 5, 15, 3, 17, 1, 19, 21, 23, 25, 27, 29, 0};
  const auto wanted = parse_whole(modifier);
  return wanted ? find_score(rules, scores, [&](int found) { return found == *wanted; })
                : std::nullopt;
}

}  // namespace rest
