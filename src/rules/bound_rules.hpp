#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formula/formula.hpp"
#include "rest/id.hpp"
#include "rest/limits.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "rest/source.hpp"
#include "rules/block.hpp"
#include "rules/word_table.hpp"

namespace rest {

/// A column of a table, or of a parameter's choices.
struct Column {
  Id id;
  Type type = Type::number;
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
  struct ChoiceRow : Entry {
    /// Its id, in `BoundRules::words`.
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
  /// An input's default is rolled each night, by a step of its own.
  bool rolled = false;
  bool optional = false;
  int min = 0;
  int max = limits::number;
  std::vector<Column> columns;
  std::vector<ChoiceRow> choices;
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
    const ChoiceRow& choice = choices[static_cast<Index>(value)];
    return column ? choice.cells[*column] : choice.word;
  }
};

/// A number that the system keeps on each character, or on the party.
struct Track : Entry {
  /// That of a rise.
  Prominence prominence = Prominence::usual;
  int min = 0;
  int max = limits::number;
  /// Where `max` is a formula. It stops a rise, and a file may hold more.
  std::optional<Formula> limit;
  /// A value that cannot be read is the GM's own, and no error.
  bool lenient = false;
};

struct AbilityRule : Entry {
  std::vector<Id> spellings;
  /// For reports: "CON".
  std::string label;
  /// Its id, in `BoundRules::words`.
  int word = 0;
};

struct ClassRule : Entry {
  /// Its sides.
  std::optional<int> hit_die;
};

/// A number that starts each night at 0 and is never saved.
struct Scratch : Entry {
  /// One for the party, not one each.
  bool shared = false;
  int min = 0;
};

struct NamedValue : Entry {
  /// What it is for one who has a feature.
  struct Override {
    Index feature = 0;
    Formula formula;
  };

  Formula formula;
  /// Each is applied to the value that those before it give.
  std::vector<Override> overrides;
};

struct SkillRule : Entry {
  Index ability = 0;
  std::vector<Id> spellings;
};

struct ItemRule : Entry {
  std::vector<Id> spellings;
  /// Some rule uses it up, so reports say how much is left.
  bool supply = false;
  /// The highest roll of its usage die that makes the die smaller. Without it, the table rolls.
  std::optional<int> drops_on;
  /// How long a fresh one keeps, and the item that it then turns into.
  std::optional<Duration> lasts;
  std::optional<Index> becomes;
};

struct ConditionRule : Entry {
  Id group;
  /// That of gaining it.
  Prominence prominence = Prominence::usual;
  /// `text`, which may have formulas about whoever has the condition.
  TextTemplate effect;
};

/// A line for `status` and the end of a report.
struct StatusRule : Entry {
  bool for_party = false;
  std::optional<Formula> when;
  TextTemplate note;
};

/// Rows that are picked by a roll, or looked up by a number or a word.
struct LookupTable : Entry {
  struct Row {
    /// As written: "1-3".
    std::string_view label;
    Location where;
    /// The numbers that pick it, or its word twice.
    int least = 0;
    int most = 0;
    /// One for each column, or a gap.
    std::vector<std::optional<Formula>> cells;
    std::vector<Effect> effects;
    /// The table that it sends the roll on to, whose columns fill this row's gaps.
    std::optional<Index> next;
  };

  Formula key;
  /// The first has no id, and holds each row's own value.
  std::vector<Column> columns;
  /// Numbered rows are in order, lowest first.
  std::vector<Row> rows;
};

/// A pool that rules name, or with an id such as "spell-slots-N" a numbered family of them.
struct ResourceRule : Entry {
  std::vector<Id> spellings;
  bool numbered = false;

  /// The N of one of its pools, or 0 if it is not numbered; nothing for any other pool.
  [[nodiscard]] std::optional<int> number_of(std::string_view pool_key) const;
};

/// A pool, or a numbered family of them, that comes with a feature.
struct PoolGrant {
  /// In `BoundRules::resources`.
  Index resource = 0;
  Formula max;
  Recharge recharge;
};

/// Something that only some characters have. What it does is in the steps, values, adjustments and
/// activities that it changes.
struct Feature : Entry {
  std::vector<Id> spellings;
  /// Who has it without listing it on their sheet.
  std::optional<Formula> from;
  std::vector<PoolGrant> grants;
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
  enum class Kind : std::uint8_t { each, party, activities, watch, fights };

  Kind kind = Kind::each;
  /// Its heading in a report. Neighbours may share one.
  std::string_view title;
  /// For activities, `needs` and `when` apply to each. For the watch, `effects` happen at each
  /// encounter and `check` is the watcher's. For fights, it runs once they have landed.
  Block block;
  Watch watch;
  /// Another step for activities, whose activities are done here as well.
  std::optional<Index> includes;
};

struct ActivityOption : Entry {
  /// The activity's own block, with the option's laid over it.
  Block block;
};

/// Something that a player may choose to do.
struct Activity : Entry {
  /// Who does it when nobody asks to.
  enum class Unasked : std::uint8_t { no_one, everyone, the_best };

  Index step = 0;
  /// Does not count toward `Procedure::most_tasks`.
  bool free = false;
  Unasked unasked = Unasked::no_one;
  /// If there are any, it needs one of these features.
  std::vector<Index> unlocked_by;
  std::vector<Parameter> parameters;
  /// If there are any, the first argument picks one.
  std::vector<ActivityOption> options;
  std::optional<Index> default_option;
  Block block;
};

/// A rest or a camp phase.
struct Procedure : Entry {
  std::vector<Id> aliases;
  /// These are times, which may depend on the choices.
  Formula fewest_hours{.type = Type::time};
  std::optional<Formula> most_hours;
  std::optional<Formula> usual_hours;
  /// The days that it takes at least: 0 for a pause, 1 for a night.
  int days = 0;
  std::vector<Need> needs;
  std::optional<Formula> most_tasks;
  /// Whether a character's choices leave them time to sleep. `all:` keeps this true.
  std::optional<Formula> sleeps;
  std::vector<Index> steps;
  /// The steps that those include.
  std::vector<Index> included;

  [[nodiscard]] bool answers_to(std::string_view key) const;
  [[nodiscard]] bool has_one_length() const {
    return most_hours && most_hours->text == fewest_hours.text;
  }
  [[nodiscard]] bool offers(const Activity& activity) const;
};

/// A game system: a rule file and those that it extends, checked and bound.
struct BoundRules {
  /// The shipped name or the path by which it was loaded.
  std::string name;
  std::string_view title;
  std::string_view text;
  std::string_view ruling;
  std::string_view credit;

  std::vector<Parameter> inputs;
  std::vector<AbilityRule> abilities;
  std::vector<ClassRule> classes;
  std::vector<Track> tracks;
  /// The party's own.
  std::vector<Track> shared_tracks;
  /// The tracks that hold one of some choices.
  std::vector<Parameter> word_tracks;
  /// The tracks that hold a list of items and not a number.
  std::vector<Entry> lists;
  std::vector<Scratch> scratch;
  std::vector<NamedValue> values;
  std::vector<SkillRule> skills;
  std::vector<ItemRule> items;
  std::vector<ResourceRule> resources;
  std::vector<ConditionRule> conditions;
  std::vector<Feature> features;
  std::vector<LookupTable> tables;
  std::vector<CheckKind> check_kinds;
  std::vector<Adjustment> adjustments;
  std::vector<StatusRule> status;
  std::vector<Procedure> procedures;
  std::vector<Step> steps;
  std::vector<Activity> activities;

  /// Every word that a formula or a table of choices holds.
  WordTable words;
  /// Some formula asks for the levels in a class.
  bool reads_class_levels = false;

  /// The entries of `values` that the engine itself asks for.
  Index maximum = 0;
  Index score = 0;
  Index modifier = 0;
  std::optional<Index> usual_tool;
  std::optional<Index> first_level_hp;
  std::optional<Index> level_hp;
  /// The entry of `check_kinds` for a check that names none.
  Index usual_check = 0;

  /// The files, the most basic first. All views and locations above point into them.
  std::vector<std::shared_ptr<const Source>> files;
  /// The beginning of the last file, for mistakes in the rules as a whole.
  Location where;
  /// The last file gives the title, and does not inherit it.
  bool has_own_title = false;

  /// By folded name or alias.
  [[nodiscard]] const Procedure* find_procedure(std::string_view key) const;
  /// Those of "travel,long", as typed. Empty unless each is one.
  [[nodiscard]] std::vector<const Procedure*> find_procedures(std::string_view names) const;
  /// By folded id or other spelling.
  [[nodiscard]] std::optional<Index> find_ability(std::string_view key) const;
  /// `field` is `Field::track` or `Field::shared_track`.
  [[nodiscard]] const Track& track(Field field, Index index) const {
    return (field == Field::track ? tracks : shared_tracks)[index];
  }
  /// The name as written, keyed as the item, skill or feature that it is a spelling of, if any.
  [[nodiscard]] Id item_id(std::string_view written) const;
  [[nodiscard]] Id skill_id(std::string_view written) const;
  [[nodiscard]] Id feature_id(std::string_view written) const;
  /// The same, for something that one can be proficient in: a skill or a tool.
  [[nodiscard]] Id training_id(std::string_view written) const;
};

/// What some procedures and their activities read, for help, prompts and report headings.
class RuleUsage {
 public:
  using Topic = Footprint::Topic;

  explicit RuleUsage(std::set<Footprint::Mention> mentions) : mentions_(std::move(mentions)) {}

  [[nodiscard]] bool has(Topic topic, Index index = 0) const {
    return mentions_.contains({topic, index});
  }

 private:
  std::set<Footprint::Mention> mentions_;
};

[[nodiscard]] RuleUsage rule_usage(const BoundRules& rules, std::span<const Procedure> procedures);
[[nodiscard]] RuleUsage rule_usage(const BoundRules& rules,
                                   std::span<const Procedure* const> procedures);

/// That of one step or activity alone.
[[nodiscard]] RuleUsage rule_usage(const BoundRules& rules, const Entry& entry);

/// The value of a number, time, flag, choice or die as someone typed it; nothing if it is not one.
[[nodiscard]] std::optional<int> parse_value(const Parameter& parameter, std::string_view typed);
/// Why `parse_value` gave nothing: what it takes, and the likely fix.
[[nodiscard]] std::string explain_value(const Parameter& parameter, std::string_view typed);
/// A value as it would be typed.
[[nodiscard]] std::string format_value(const Parameter& parameter, int value);

/// One value for each of the rules' inputs: from `flagged`, or else `setting`, or else the default.
/// Each of those two is empty, or has one entry for each input.
[[nodiscard]] std::vector<std::optional<int>> input_values(
    const BoundRules& rules, std::span<const std::optional<int>> setting,
    std::span<const std::optional<int>> flagged = {});

/// An input's flag: "--extra-torches".
[[nodiscard]] std::string flag_of(const Parameter& input);

/// How an activity is typed: "mend[=WHO]", "tend=fire|horses".
[[nodiscard]] std::string usage_of(const Activity& activity);

}  // namespace rest
