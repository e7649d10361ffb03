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
  /// One, or several joined by commas. Empty for edits alone.
  std::string procedure;
  std::vector<std::string> words;
  /// Names and values of the rules' inputs, and of "hours".
  std::vector<std::pair<std::string, std::string>> inputs;
  std::optional<std::string> days;
  /// Names, joined by commas.
  std::optional<std::string> only;
  std::optional<std::string> except;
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
  /// It came from `all:`, which skips the dead and those who are away.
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
  /// It came from `all:`, and the rules give it to the one who is best at it.
  [[nodiscard]] bool is_for_the_best() const;
};

/// What happened at an encounter.
struct Fight {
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

/// One of the procedures that make up a request's day.
struct Stage {
  const Procedure* procedure = nullptr;
  /// In the order asked.
  std::vector<Choice> choices;
  std::vector<Remark> remarks;
  std::optional<int> minutes_asked;
  /// All of the request's fights for the first stage that can have any, and 0 for the others.
  int fights_described = 0;

  /// `prepare` settles these: its length, and the days that it adds to the calendar.
  int minutes = 0;
  int days = 0;
};

/// Faces that a player rolled.
struct PlayerRolls {
  /// The activity or step that they are for. Empty for the player's next dice, whatever they are.
  Id purpose;
  std::vector<int> faces;
};

/// The word that sets a character's routine aside for one call.
inline constexpr std::string_view no_routine_word = "no-routine";

/// A call with its words understood. Characters are counted after the leaving and joining.
struct Request {
  /// In the order of play. Empty for edits alone.
  std::vector<Stage> stages;
  /// Indices in the party as it was.
  std::vector<Index> leaving;
  std::vector<Id> joining;
  std::vector<Edit> edits;
  /// Those whose routines are set aside.
  std::vector<Index> without_routine;
  /// One for each of `BoundRules::inputs`, where a flag gave it.
  std::vector<std::optional<int>> inputs;
  int days = 1;
  /// A flag for each character; empty if all take part.
  std::vector<bool> only;
  /// A flag for each character who is away for this call; empty if none is.
  std::vector<bool> except;
  std::vector<Fight> fights;

  std::uint64_t seed = 0;
  std::optional<std::vector<int>> rolls;
  std::optional<Extreme> extreme;
  /// For each character, with those that have a purpose first. Empty if no player gave any.
  std::vector<std::vector<PlayerRolls>> players_rolls;

  /// Ask the chooser what happened at each encounter that `fights` does not cover.
  bool ask_about_fights = false;
  /// Ask the chooser after each hit die whether to spend another.
  bool offer_hit_dice = false;

  [[nodiscard]] bool excepts(Index who) const { return !except.empty() && except[who]; }
  /// As far as the flags say. A sheet may still rule the character out.
  [[nodiscard]] bool takes_part(Index who) const {
    return (only.empty() || only[who]) && !excepts(who);
  }
  [[nodiscard]] std::vector<const Procedure*> procedures() const;
  /// "travel,long", or "edit".
  [[nodiscard]] std::string name() const;
};

/// The procedures of "travel,long". Throws `Fault::usage`, listing those that there are, if the
/// rules lack one.
std::vector<const Procedure*> require_procedures(const BoundRules& rules, std::string_view names);

/// Throws `Fault::usage` for a call that cannot be understood, and `Fault::invalid_file` for such
/// a routine. What the rules forbid is for `prepare` to refuse.
[[nodiscard]] Request read_request(const BoundRules& rules, const Party& party, const Call& call);

/// Reads the words for one encounter: "Mara:hp-=6 stock:ration=0 stressful=no". In them,
/// `all:` means those who take part in `during`.
[[nodiscard]] Fight read_fight(const BoundRules& rules, const Party& party, std::string_view words,
                               const Request& during = {});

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
