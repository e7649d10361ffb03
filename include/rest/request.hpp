#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "rest/dice.hpp"
#include "rest/field_ref.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"

namespace rest {

struct Block;
struct Parameter;

/// A call as it was typed, on the command line or in a line of a batch.
struct Call {
  /// Empty for edits alone.
  std::string procedure;
  std::vector<std::string> words;
  /// Names and values of the rules' inputs, and of "hours".
  std::vector<std::pair<std::string, std::string>> inputs;
  std::optional<std::string> days;
  /// Names, joined by commas.
  std::optional<std::string> only;
  /// The words for each encounter.
  std::vector<std::string> encounters;
  std::optional<std::string> seed;
  /// Faces, joined by commas.
  std::optional<std::string> rolls;
  /// "min" or "max".
  std::optional<std::string> dice;
  /// What the party's `rules` becomes.
  std::optional<std::string> rules;
  /// A name that is not yet in the party joins it, as when a party is first made.
  bool names_join = false;
};

struct FieldSpec;

/// One change to the party, made before the procedure starts.
struct Edit {
  enum class Op : std::uint8_t { set, add, subtract };

  struct Number {
    Field field = Field::hp;
    /// As in `FieldRef`, for the parts that have no id. For hit dice, 0 means the only size.
    Index index = 0;
    /// The skill, resource, item or condition.
    Id id;
    int value = 0;
    /// The 12 of "hp=9/12".
    std::optional<int> maximum;
    /// The 4h of "+poisoned=4h".
    std::optional<Duration> lasts;
  };
  /// A value that is not a number.
  struct Text {
    const FieldSpec* spec = nullptr;
    /// The item or resource, if the field is one of theirs.
    Id id;
    std::variant<std::string, Recharge, std::optional<DiceRoll>> value;
  };
  struct List {
    const FieldSpec* spec = nullptr;
    /// Which of the rules' lists.
    Index index = 0;
    /// The routine's procedure.
    Id id;
    std::vector<std::string> values;
  };
  /// One of the party's inputs, or of a character's `word_tracks`.
  struct Setting {
    Index input = 0;
    /// Nothing takes the value away.
    std::optional<int> value;
  };

  /// `the_party` for the party's own fields.
  Index who = the_party;
  /// It came from `all:`, which skips the dead.
  bool for_all = false;
  Op op = Op::set;
  std::variant<Number, Text, List, WrittenHitDice, Setting, ClassLevels> what;
  /// As typed, for messages.
  std::string word;
};

/// One value given to an activity.
struct Argument {
  /// In place of a count of hit dice: as many as help at all.
  static constexpr int until_full = -1;

  /// A number, minutes, a count of hit dice, or the index of a choice or a character.
  int number = 0;
  /// The size of hit die, if one was named.
  int sides = 0;
  /// An item, a skill or free text.
  Id id;
};

/// An activity that a character is to do.
struct Choice {
  /// Only what is asked by name can be refused. The rest is skipped.
  enum class Origin : std::uint8_t { by_name, all, routine, unasked };

  Index who = 0;
  const Activity* activity = nullptr;
  const ActivityOption* option = nullptr;
  /// The values for each of the activity's parameters.
  std::vector<std::vector<Argument>> arguments;
  Origin origin = Origin::by_name;
  /// Its option and the arguments that were typed, with names in full.
  std::string typed;

  [[nodiscard]] const Block& block() const;
};

/// What happened at an encounter.
struct Fight {
  /// Hit points and conditions only.
  std::vector<Edit> edits;
  bool stressful = true;
};

/// A remark for the report that is known before any die is rolled.
struct Remark {
  Index who = the_party;
  /// The activity that it says is skipped. Without one, only a verbose report has the remark.
  const Activity* skipped = nullptr;
  std::string text;
};

/// A call with its words understood. Characters are counted after the leaving and joining.
struct Request {
  /// Null for edits alone.
  const Procedure* procedure = nullptr;
  /// Indices in the party as it was.
  std::vector<Index> leaving;
  std::vector<Id> joining;
  std::vector<Edit> edits;
  /// In the order asked.
  std::vector<Choice> choices;
  std::vector<Remark> remarks;
  /// One for each of `BoundRules::inputs`, where a flag gave it.
  std::vector<std::optional<int>> inputs;
  std::optional<int> minutes;
  int days = 1;
  /// A flag for each character; empty if all take part.
  std::vector<bool> only;
  std::vector<Fight> fights;

  std::uint64_t seed = 0;
  std::optional<std::vector<int>> rolls;
  std::optional<Extreme> extreme;
  /// The faces that each character's player rolled; empty if none did.
  std::vector<std::vector<int>> players_rolls;

  /// Ask the chooser what happened at each encounter that `fights` does not cover.
  bool ask_about_fights = false;
  /// Ask the chooser after each hit die whether to spend another.
  bool offer_hit_dice = false;

  [[nodiscard]] bool takes_part(Index who) const { return only.empty() || only[who]; }
};

/// Throws `Fault::usage`, listing those that there are, if the rules have no such procedure.
const Procedure& require_procedure(const BoundRules& rules, std::string_view name);

/// Throws `Fault::usage` for a call that cannot be understood, and `Fault::invalid_file` for such
/// a routine. What the rules forbid is for `prepare` to refuse.
[[nodiscard]] Request read_request(const BoundRules& rules, const Party& party, const Call& call);

/// Reads the words for one encounter: "Mara:hp-=6 Tom:+poisoned stressful=no".
[[nodiscard]] Fight read_fight(const BoundRules& rules, const Party& party, std::string_view words);

/// The value that a parameter has for this character when none is typed, if it has a default.
[[nodiscard]] std::vector<Argument> preset_arguments(const BoundRules& rules,
                                                     const Parameter& parameter, Index who);

/// Where a character's routine for a procedure stands, under its name or an alias.
[[nodiscard]] std::optional<Index> find_routine(const Character& character,
                                                const Procedure& procedure);

/// Splits a line into words at spaces, except inside double quotes.
[[nodiscard]] std::vector<std::string> split_words(std::string_view line);

/// The character's name as the WHO of a word: without the marks that words use themselves.
[[nodiscard]] std::string name_in_words(const Character& character);

}  // namespace rest
