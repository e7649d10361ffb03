#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rest/command_line.hpp"
#include "rest/party_file.hpp"
#include "rest/rules.hpp"
#include "rest/text.hpp"

/// Finding a party and its rules, and what a front end shows of them.
namespace rest {

/// A party file, read under its rules.
struct Campaign {
  PartyFile file;
  Rules rules;
  Party party;
  /// For a result document.
  std::string rules_folder;
  /// What the party's `rules` becomes on saving, if the target named others.
  std::optional<std::string> new_rules_name;

  /// The file's party, with the differences in `after`.
  [[nodiscard]] std::string party_json(const Party& after) const {
    return file.party_json(*rules, party, after);
  }
};

[[nodiscard]] Campaign open_campaign(const CommandTarget& target);

/// The same, but throws `Fault::usage` unless the rules have these procedures. The message may
/// suggest one of the front end's own `commands` in its place.
[[nodiscard]] Campaign open_campaign(const CommandTarget& target, std::string_view procedure,
                                     const Names& commands);

/// The rules that the target names, or else those of its party.
[[nodiscard]] Rules load_target_rules(const CommandTarget& target);

/// The same, but nothing if the party is missing, broken or on standard input.
[[nodiscard]] std::optional<Rules> try_load_target_rules(const CommandTarget& target);

/// The shipped systems that have this procedure.
[[nodiscard]] Names systems_with(std::string_view procedure);

/// An input of the rules, or a procedure's length, as a flag.
struct InputSummary {
  /// "--season".
  std::string flag;
  /// "NAME". Empty for a switch.
  std::string value_name;
  std::string help;
  Words choices;
};

struct ProcedureSummary {
  struct Activity {
    /// "mend[=WHO]".
    std::string usage;
    std::string text;
  };

  std::string text;
  std::vector<Activity> activities;
  /// The name of an activity that needs nothing; empty if there is none.
  std::string simple_activity;
  /// Only those that have an effect on it.
  std::vector<InputSummary> inputs;
};

/// All that any procedure accepts.
[[nodiscard]] std::vector<InputSummary> summarize_inputs(const BoundRules& rules);
/// Throws `Fault::usage` if there is no such procedure.
[[nodiscard]] ProcedureSummary summarize_procedure(const BoundRules& rules, std::string_view name);
/// "short, camp (or long)".
[[nodiscard]] std::string list_procedures(const BoundRules& rules);

/// Candidates for shell completion. The caller keeps those that begin with what was typed.
class Completions {
 public:
  /// Where the party cannot be read, the shipped systems stand in for its rules. `procedure` may be
  /// empty or unknown.
  Completions(const CommandTarget& target, std::string_view procedure);

  /// Their names and aliases.
  [[nodiscard]] Words procedures() const;
  [[nodiscard]] std::vector<InputSummary> inputs() const;
  /// The characters' names, each after what `typed` has up to its last comma.
  [[nodiscard]] Words characters(std::string_view typed) const;
  /// The edits and the procedure's activities that `typed` might become.
  [[nodiscard]] Words words(std::string_view typed) const;

 private:
  /// The one that has the procedure is first.
  std::vector<Rules> systems_;
  std::vector<const Procedure*> procedures_;
  std::string procedure_names_;
  Party party_;
};

}  // namespace rest
