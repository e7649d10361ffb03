#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "text/json.hpp"

namespace rest::test {

/// A result document, and claims about it. A claim is `PATH=VALUE`, or `WHO+CONDITION` or
/// `WHO~CONDITION` for one that is held or not. A list is written with commas. A path is one of:
///
///   day, stock.ration, Ada.hp, Ada.gear.sword.notches
///                   the party file afterwards: a pool is what is left, an item its count, and any
///                   other object its keys
///   names           the characters
///   recharged.Ada   her resources that are full
///   checkers, totals, dcs
///                   who made each check, what it came to, and its DC if it has one
///   totals.STEP     the totals of one step or activity
///   noted.STEP      whom each of its notes is about
///   sides           the size of each die that is not a check's
///   encounters      the hour of each, or `?`
///   surprised       who was, in each encounter
///   skipped         `WHO:STEP` for each skip
///   rota            `WHO@MINUTE` for the end of each shift; a gap has no name
///
/// The party file leaves out what is 0. A path that it lacks reads as 0 only if the rule files
/// declare its name, so a misspelt claim never holds.
class Outcome {
 public:
  /// `rules` is as for `Game`.
  Outcome(const std::string& rules, std::string document);

  /// Why the claim does not hold; nothing if it does.
  [[nodiscard]] std::optional<std::string> check(std::string_view claim) const;

  [[nodiscard]] bool has_dice() const;
  /// The text of each event that has one, on a line of its own.
  [[nodiscard]] std::string texts() const;

 private:
  using List = std::vector<std::string>;

  void read_declarations(const std::string& rules);
  void require_declared(std::string_view section, std::string_view id) const;

  [[nodiscard]] json::Value party() const;
  [[nodiscard]] std::optional<json::Value> character(std::string_view name) const;
  [[nodiscard]] std::vector<json::Value> events(std::string_view type) const;

  [[nodiscard]] bool holds(std::string_view who, std::string_view condition) const;
  [[nodiscard]] List read(std::string_view path) const;
  [[nodiscard]] std::optional<List> read_events(std::string_view name) const;
  [[nodiscard]] List read_step(std::string_view type, std::string_view step,
                               std::string_view key) const;
  [[nodiscard]] List read_party(std::string_view path) const;
  [[nodiscard]] List read_omitted(std::string_view parent, std::string_view path) const;

  json::Document document_;
  /// "tracks.fatigue", "items.ration" and so on, for each entry of the rule files.
  std::set<std::string> declared_;
};

}  // namespace rest::test
