#pragma once

#include <cstddef>

/// The most that `rest` accepts. Each is far above real use.
namespace rest::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t import_bytes = std::size_t{64} << 20U;
/// In one JSON file. A value may be two bytes there, and is some sixty in memory.
inline constexpr std::size_t json_values = 2'000'000;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t characters = 10'000;
/// In a rest whose report says what would have helped.
inline constexpr std::size_t hinted_characters = 50;
inline constexpr int days = 100'000;
/// Characters times days in one report, whose journal grows with both.
inline constexpr int character_days = 1'000'000;
inline constexpr int dice_in_a_roll = 1'000;
/// An effect's `times`.
inline constexpr int repeats = 1'000;
/// Tables whose rows roll on tables, one inside another.
inline constexpr int table_depth = 32;
inline constexpr std::size_t table_columns = 100;
inline constexpr std::size_t check_results = 20;
inline constexpr int number = 1'000'000;
inline constexpr std::size_t formula_depth = 64;
/// Names, numbers and operators in one formula, with the values that it names written out.
inline constexpr std::size_t formula_size = 2'000;
inline constexpr std::size_t extends_depth = 16;
/// Keys of a party file that are named as not read.
inline constexpr std::size_t unread_keys = 1'000;
/// Entries in one section of a rule file.
inline constexpr std::size_t rule_entries = 1'000;
/// Effects and checks carried out in one night, over all characters.
inline constexpr std::size_t effects_in_a_night = 4'000'000;
/// The edits and activities that `all:` words add up to.
inline constexpr std::size_t words_to_all = 250'000;
/// Joined by commas in one call.
inline constexpr std::size_t procedures_in_a_day = 24;

/// The highest N of a numbered family of pools that a feature grants.
inline constexpr int granted_family = 20;

}  // namespace rest::limits
