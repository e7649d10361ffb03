#include "model/notation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/limits.hpp"
#include "text/parse.hpp"

namespace rest {

std::optional<int> parse_die(std::string_view text) {
  const auto roll = parse_dice_roll(text);
  if (roll && roll->count == 0 && roll->plus > 0) {
    return roll->plus;
  }
  return roll && roll->count == 1 && roll->plus == 0 ? std::optional(roll->sides) : std::nullopt;
}

std::optional<DiceRoll> parse_dice_roll(std::string_view text) {
  text = trim(text);
  const auto d = text.find_first_of("dD");
  if (d == std::string_view::npos) {
    const auto plus = parse_whole(text);
    return plus ? std::optional(DiceRoll{.plus = *plus}) : std::nullopt;
  }
  const auto sign = text.find_first_of("+-", d);
  const bool adds = sign != std::string_view::npos;
  const auto count = d == 0 ? 1 : parse_whole(text.substr(0, d));
  const auto sides = parse_whole(text.substr(0, sign).substr(d + 1));
  const auto plus = adds ? parse_whole(text.substr(sign + 1)) : 0;
  if (!count || !sides || !plus || *count < 1 || *count > limits::dice_in_a_roll || *sides < 1) {
    return std::nullopt;
  }
  return DiceRoll{*count, *sides, adds && text[sign] == '-' ? -*plus : *plus};
}

std::string format_dice_roll(const DiceRoll& roll) {
  if (roll.count == 0) {
    return std::to_string(roll.plus);
  }
  return fmt::format("{}d{}{}", roll.count, roll.sides,
                     roll.plus == 0 ? "" : fmt::format("{:+}", roll.plus));
}

std::optional<WrittenHitDice> parse_hit_dice(std::string_view text) {
  WrittenHitDice written;
  const auto pieces = split(text, '+');
  for (const std::string_view piece : pieces) {
    const auto roll = parse_dice_roll(piece);
    if (!roll || roll->count == 0 || roll->plus != 0 ||
        std::ssize(pieces) > limits::dice_in_a_roll) {
      return std::nullopt;
    }
    auto pool = std::ranges::find(written.dice, roll->sides, &HitDice::sides);
    if (pool == written.dice.end()) {
      pool = written.dice.insert(pool, {.sides = roll->sides});
    }
    pool->left = pool->max += roll->count;
  }
  if (pieces.empty()) {
    return std::nullopt;
  }
  std::ranges::sort(written.dice, std::greater(), &HitDice::sides);
  written.follow_level = pieces.size() == 1 && pieces[0].find_first_of("dD") == 0;
  return written;
}

void match_hit_dice_to_level(Character& character) {
  if (character.hit_dice_follow_level) {
    HitDice& pool = character.hit_dice.front();
    pool.left = pool.max = std::max(1, character.level.value_or(1));
  }
}

std::string joined_names(const std::vector<ClassLevels>& classes) {
  std::string names;
  for (const ClassLevels& each : classes) {
    names += (names.empty() ? "" : "/") + each.id.text;
  }
  return names;
}

int total_levels(const std::vector<ClassLevels>& classes) {
  int total = 0;
  for (const ClassLevels& each : classes) {
    total = std::min(total + each.levels, limits::number);
  }
  return total;
}

std::optional<Period> parse_period(std::string_view text) {
  const std::string key = fold(text);
  for (std::size_t period = 0; period < period_names.size(); ++period) {
    if (key == period_names[period] || key == std::string(period_names[period]) + "rest") {
      return static_cast<Period>(period);
    }
  }
  return std::nullopt;
}

std::string to_text(const std::optional<DiceRoll>& roll) {
  return roll ? format_dice_roll(*roll) : "";
}

std::optional<Duration> parse_duration(std::string_view text) {
  if (const auto period = parse_period(text); period && period != Period::dawn) {
    return Duration{.unit = Duration::Unit::rest, .rest = *period};
  }
  constexpr std::string_view figures = "0123456789.";
  Duration duration;
  do {
    const std::string_view number = text.substr(0, text.find_first_not_of(figures));
    const std::string_view unit = text.substr(0, text.find_first_of(figures, number.size()));
    const std::string_view word = trim(unit.substr(number.size()));
    // Folding drops marks, and "2h * 3h" is not five hours.
    const std::string name = fold(word).size() == word.size() ? fold(word) : "";
    const auto is = [&](std::string_view whole) {
      return !name.empty() && whole.starts_with(name);
    };
    text.remove_prefix(unit.size());
    std::optional<int> count;
    if (is("hours") || is("hrs")) {
      count = parse_time(number);
    } else if (is("minutes") || is("mins")) {
      count = parse_whole(number);
    } else if (is("days") && text.empty() && duration.count == 0) {
      count = parse_whole(number);
      duration.unit = Duration::Unit::days;
    }
    if (!count || *count > limits::number - duration.count) {
      return std::nullopt;
    }
    duration.count += *count;
  } while (!text.empty());
  return duration;
}

std::string to_text(const std::optional<Duration>& duration) {
  if (!duration || duration->unit == Duration::Unit::rest) {
    return duration ? to_text(duration->rest) : "";
  }
  if (duration->unit == Duration::Unit::days) {
    return fmt::format("{}d", duration->count);
  }
  const int hours = duration->count / minutes_in_hour;
  const int minutes = duration->count % minutes_in_hour;
  return (hours > 0 ? fmt::format("{}h", hours) : "") +
         (minutes > 0 || hours == 0 ? fmt::format("{}m", minutes) : "");
}

std::string span_in_words(const Duration& duration) {
  if (duration.unit != Duration::Unit::rest) {
    return "for " + to_text(duration);
  }
  return fmt::format("until {} {} rest", duration.rest == Period::extended_rest ? "an" : "a",
                     to_text(duration.rest));
}

std::string to_text(Period period) {
  return std::string(period_names.at(static_cast<std::size_t>(period)));
}

}  // namespace rest
