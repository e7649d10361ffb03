#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rest/formula.hpp"
#include "rest/id.hpp"
#include "rest/limits.hpp"
#include "rest/party.hpp"
#include "rest/source.hpp"
#include "rest/word_table.hpp"

namespace rest {

/// The version of the party file, rule file and result document.
inline constexpr int format_version = 1;

/// What every entry of a rule file has.
struct Entry {
  Id id;
  /// The rule in words.
  std::string_view text;
  /// What was decided where the game's own text is silent.
  std::string_view ruling;
  Location where;
};

/// A condition for doing something, and what to call it when it is not met.
struct Need {
  TextTemplate what;
  Formula met;
};

/// Something that the GM or a player says: a procedure's input, or an activity's argument.
struct Parameter : Entry {
  enum class Kind : std::uint8_t {
    number,
    time,  // typed in hours, kept in minutes
    flag,
    choice,
    die,
    // Only an activity takes the rest.
    hit_dice,
    character,
    item,
    skill,
    text,
  };
  struct Column {
    Id id;
    Type type = Type::number;
  };
  struct Choice : Entry {
    /// Its id, in `Rules::words`.
    int word = 0;
    /// For each column a number, a time or a word, or a gap.
    std::vector<std::optional<int>> cells;
  };
  /// An input's default while another input has a certain value.
  struct DependentDefault {
    Index other = 0;
    int other_value = 0;
    int value = 0;
  };

  Kind kind = Kind::number;
  /// The default, as it would be typed.
  std::optional<std::string_view> preset;
  /// The first that applies stands in for `preset`.
  std::vector<DependentDefault> dependent_defaults;
  bool optional = false;
  int min = 0;
  int max = limits::number;
  std::vector<Column> columns;
  std::vector<Choice> choices;
  /// How many values an argument takes.
  int fewest = 1;
  int most = 1;
  /// Asked of each value. For a character, the formulas are about that character.
  std::vector<Need> needs;

  /// What a formula reads for a value of it, or for that value's column. Nothing for a gap.
  [[nodiscard]] std::optional<int> read(int value, std::optional<Index> column) const {
    if (kind != Kind::choice) {
      return value;
    }
    const Choice& choice = choices[static_cast<Index>(value)];
    return column ? choice.cells[*column] : choice.word;
  }
};

/// A number that the system keeps on each character.
struct Track : Entry {
  int min = 0;
  int max = limits::number;
};

/// A number that starts each night at 0 and is never saved.
struct Scratch : Entry {
  /// One for the party, not one each.
  bool shared = false;
};

struct NamedValue : Entry {
  Formula formula;
};

struct SkillRule : Entry {
  Index ability = 0;
  std::vector<Id> spellings;
};

struct ItemRule : Entry {
  std::vector<Id> spellings;
  /// Some rule uses it up, so reports say how much is left.
  bool supply = false;
};

struct ConditionRule : Entry {
  Id group;
  /// `text`, which may have formulas about whoever has the condition.
  TextTemplate effect;
};

/// A bonus, a penalty, advantage or disadvantage on checks. Its id is the reason shown.
struct Adjustment : Entry {
  enum class Edge : std::uint8_t { none, advantage, disadvantage };

  /// The one skill or ability that it applies to, as a folded key; empty for all.
  std::string skill;
  std::optional<Formula> when;
  std::optional<Formula> by;
  Edge edge = Edge::none;
  /// It is left out where the sheet gives the total for the skill or save.
  bool unless_listed = false;
};

/// A line for `status` and the end of a report.
struct StatusRule : Entry {
  bool for_party = false;
  std::optional<Formula> when;
  TextTemplate note;
};

/// A d20 roll.
struct Check {
  /// Skills or abilities, as words. The character uses their best.
  std::vector<Formula> skills;
  /// A saving throw in the ability that `skills` names.
  bool save = false;
  /// Only the skills that the character is proficient in count.
  bool trained = false;
  std::optional<Formula> dc;
  /// Repeats until the first failure.
  std::optional<Formula> times;
  std::vector<Adjustment> adjustments;
  std::string_view text;
  std::string_view ruling;
};

struct Effect {
  struct Change {
    enum class Verb : std::uint8_t { raise, lower, set };

    Verb verb = Verb::raise;
    Reference target;
    std::string_view target_name;
    Formula amount;
  };
  struct SetList {
    Index list = 0;
    Index argument = 0;
  };
  struct Give {
    Index condition = 0;
    TextTemplate detail;
  };
  struct Remove {
    std::vector<Index> conditions;
  };
  struct Spend {
    /// Items (as words) and scratch numbers, in the order to draw on them. Empty for hit dice.
    std::vector<Formula> sources;
    Formula count;
    /// In place of `count`: the argument that says how many hit dice, and of which size.
    std::optional<Index> dice_argument;
    bool smallest_first = false;
    std::optional<Formula> only_while;
    /// Whether one more hit die is worth it, when nobody said how many to spend.
    std::optional<Formula> worth;
    /// Done after each one spent.
    std::vector<Effect> then;
  };
  struct Recharge {
    Period period = Period::long_rest;
  };
  struct Note {
    TextTemplate text;
  };
  enum class On : std::uint8_t { self, all, argument };
  /// Something that it may change.
  struct Write {
    Reference target;
    bool may_rise = true;
  };

  std::variant<Change, SetList, Give, Remove, Spend, Recharge, Note> verb;
  On on = On::self;
  Index on_argument = 0;
  std::optional<Formula> when;
  /// A scratch number that grows by however much was changed or spent.
  std::optional<Index> into;
  /// This lets the engine make room for what it does, without knowing its verb.
  std::vector<Write> writes;
  std::string_view text;
  std::string_view ruling;
};

/// What a step or an activity does, in the order that it happens.
struct Block {
  std::vector<Need> needs;
  std::optional<Formula> when;
  std::optional<TextTemplate> otherwise;
  /// An item, as a word, of which one is used up.
  std::optional<Formula> uses;
  std::vector<Effect> effects;
  std::optional<Check> check;
  std::vector<Effect> success;
  std::vector<Effect> failure;
};

/// The rota and the encounters of a night.
struct Watch {
  /// The activity that puts a character on the rota.
  std::optional<Index> rota;
  /// The minutes in a usual shift. Without it, the watchers share the whole night.
  std::optional<Formula> shift;
  /// The minute at which the rota ends. Without it, that is the end of the rest.
  std::optional<Formula> until;
  /// Minutes between encounter checks, or the minute of the only one.
  std::optional<Formula> every;
  std::optional<Formula> at;
  std::optional<Formula> encounter;
  /// Asked of each character. Without it, all are surprised if nobody is on watch.
  std::optional<Formula> surprised;
  /// How many fights the GM says there were, where that may be more than the dice gave.
  std::optional<Formula> reported;
};

struct Step : Entry {
  enum class Kind : std::uint8_t { each, party, activities, watch };

  Kind kind = Kind::each;
  /// Its heading in a report. Neighbours may share one.
  std::string_view title;
  /// For activities, `needs` and `when` apply to each. For the watch, `effects` happen at each
  /// encounter and `check` is the watcher's.
  Block block;
  Watch watch;
  /// Another step for activities, whose activities are done here as well.
  std::optional<Index> includes;
};

/// Something that a player may choose to do.
struct Activity : Entry {
  struct Option : Entry {
    /// The activity's own block, with the option's laid over it.
    Block block;
  };
  /// Who does it when nobody asks to.
  enum class Unasked : std::uint8_t { no_one, everyone, the_best };

  Index step = 0;
  /// Does not count toward `Procedure::most_tasks`.
  bool free = false;
  Unasked unasked = Unasked::no_one;
  std::vector<Parameter> parameters;
  /// If there are any, the first argument picks one.
  std::vector<Option> options;
  std::optional<Index> default_option;
  Block block;
};

/// A rest or a camp phase.
struct Procedure : Entry {
  std::vector<Id> aliases;
  int least_minutes = 0;
  std::optional<int> most_minutes;
  /// The days that it takes at least: 0 for a pause, 1 for a night.
  int days = 0;
  std::vector<Need> needs;
  std::optional<int> most_tasks;
  /// Whether a character's choices leave them time to sleep. `all:` keeps this true.
  std::optional<Formula> sleeps;
  std::vector<Index> steps;
  /// The steps that those include.
  std::vector<Index> included;

  [[nodiscard]] bool answers_to(std::string_view key) const;
  [[nodiscard]] bool offers(const Activity& activity) const;
};

/// A game system: a rule file and those that it extends, checked and compiled.
struct Rules {
  /// The shipped name or the path by which it was loaded.
  std::string name;
  std::string_view title;
  std::string_view text;
  std::string_view ruling;
  std::string_view credit;

  std::vector<Parameter> inputs;
  std::vector<Track> tracks;
  /// The tracks that hold a list of items and not a number.
  std::vector<Entry> lists;
  std::vector<Scratch> scratch;
  std::vector<NamedValue> values;
  std::vector<SkillRule> skills;
  std::vector<ItemRule> items;
  std::vector<ConditionRule> conditions;
  std::vector<Adjustment> adjustments;
  std::vector<StatusRule> status;
  std::vector<Procedure> procedures;
  std::vector<Step> steps;
  std::vector<Activity> activities;

  /// Every word that a formula or a table of choices holds.
  WordTable words;
  PerAbility<int> ability_words{};

  /// The entries of `values` that the engine itself asks for.
  Index maximum = 0;
  Index score = 0;
  Index modifier = 0;
  std::optional<Index> usual_tool;

  /// The files, the most basic first. All views and locations above point into them.
  std::vector<std::shared_ptr<const Source>> files;
  /// The beginning of the last file, for mistakes in the rules as a whole.
  Location where;
  /// The last file gives the title, and does not inherit it.
  bool has_own_title = false;

  /// By folded name or alias.
  [[nodiscard]] const Procedure* find_procedure(std::string_view key) const;
  /// The name as written, keyed as the item or skill that it is a spelling of, if any.
  [[nodiscard]] Id item_id(std::string_view written) const;
  [[nodiscard]] Id skill_id(std::string_view written) const;
  /// The same, for something that one can be proficient in: a skill or a tool.
  [[nodiscard]] Id training_id(std::string_view written) const;
};

/// A file of rules/, built into the library.
struct ShippedFile {
  std::string_view name;
  std::string_view text;
};

/// What a rule file extends when it does not say. It is shipped, but it is not a system.
inline constexpr std::string_view base_rules = "base";

/// All of them, `base_rules` included, by name.
[[nodiscard]] std::span<const ShippedFile> shipped_files();
[[nodiscard]] std::vector<std::string_view> shipped_systems();
[[nodiscard]] const ShippedFile* find_shipped(std::string_view name);

/// Loads a shipped system, or else the file at that path from `folder`. Throws
/// `Fault::invalid_file` with every mistake found, each starting a line of the message.
[[nodiscard]] Rules load_rules(std::string_view name, const std::filesystem::path& folder = {},
                               Location named_at = {});

/// Compiles a rule file that is already in memory. What it extends is found from `folder`.
[[nodiscard]] Rules compile_rules(Source source, const std::filesystem::path& folder = {});

/// What some procedures and their activities read, for help, prompts and report headings.
struct RuleUsage {
  /// One flag for each of the rules' inputs, tracks, skills, items and values.
  std::vector<bool> inputs;
  std::vector<bool> tracks;
  std::vector<bool> skills;
  std::vector<bool> items;
  std::vector<bool> values;
  PerAbility<bool> abilities{};
  /// Those of them that a formula reads. A check can do without its score.
  PerAbility<bool> scores{};
  bool level = false;
  bool hit_dice = false;
  bool class_name = false;
  bool proficiencies = false;
};

[[nodiscard]] RuleUsage rule_usage(const Rules& rules, std::span<const Procedure> procedures);

/// The value of a number, time, flag, choice or die as someone typed it; nothing if it is not one.
[[nodiscard]] std::optional<int> parse_value(const Parameter& parameter, std::string_view typed);
/// Why `parse_value` gave nothing: what it takes, and the likely fix.
[[nodiscard]] std::string explain_value(const Parameter& parameter, std::string_view typed);
/// A value as it would be typed.
[[nodiscard]] std::string format_value(const Parameter& parameter, int value);

/// One value for each of the rules' inputs: from `flagged`, or else `setting`, or else the default.
/// Each of those two is empty, or has one entry for each input.
[[nodiscard]] std::vector<std::optional<int>> input_values(
    const Rules& rules, std::span<const std::optional<int>> setting,
    std::span<const std::optional<int>> flagged = {});

/// An input's flag: "--extra-torches".
[[nodiscard]] std::string flag_of(const Parameter& input);

/// How an activity is typed: "mend[=WHO]", "tend=fire|horses".
[[nodiscard]] std::string usage_of(const Activity& activity);

}  // namespace rest
