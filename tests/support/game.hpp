#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace rest::test {

/// One call, and what must come of it.
struct Row {
  /// What follows `rest` on a command line. Single quotes keep spaces in a word.
  std::string_view line;
  /// Every face that is rolled, in order. If it is empty, no die may be rolled.
  std::string_view rolls;
  /// Claims about the result, as `Outcome::check` reads them, or `exit=N` for a call that fails.
  std::string_view expect;
  /// Part of an event's text, or of the error's message.
  std::string_view says;
};

/// A party under some rules. Every call starts from the same party.
class Game {
 public:
  /// `rules` is a shipped system, a path from the project's root, or a rule file's JSON. The others
  /// are JSON.
  Game(std::string_view rules, std::initializer_list<std::string> characters,
       std::string_view stock = "{}");

  void play(std::initializer_list<Row> rows) const;
  /// The rules forbid each of these calls: exit code 1.
  void refuses(std::initializer_list<std::string_view> lines) const;
  /// Each of these calls is a usage error: exit code 2.
  void rejects(std::initializer_list<std::string_view> lines) const;

  /// A line for each way in which the row does not hold.
  [[nodiscard]] std::string mismatches(const Row& row) const;

 private:
  std::string rules_;
  std::string party_;
};

/// A character of level 5, with 10 of 40 hit points, 5d8, CON +2 and every other modifier +0.
/// The members of each JSON object in `changes` replace the sheet's, and `null` removes one.
[[nodiscard]] std::string hero(std::string_view name,
                               const std::vector<std::string_view>& changes = {});

/// For `hero`: an empty pool of two for each kind of recharge, named after it.
inline constexpr std::string_view empty_pools = R"({"resources": {
  "short":    {"left": 0, "max": 2, "recharge": "short"},
  "long":     {"left": 0, "max": 2, "recharge": "long"},
  "extended": {"left": 0, "max": 2, "recharge": "extended"},
  "none":     {"left": 0, "max": 2, "recharge": "none"}}})";

}  // namespace rest::test
