#pragma once

// What steps, activities, features and the rows of tables do.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formula/formula.hpp"
#include "rest/dice.hpp"
#include "rest/id.hpp"
#include "rest/party.hpp"
#include "rest/source.hpp"

namespace rest {

/// What one entry of a rule file names and may change. It is noted as the entry is read, so that
/// nothing need walk the entry's verbs to find out.
struct Footprint {
  enum class Topic : std::uint8_t {
    // `Mention::index` is in the rules' list of these.
    input,
    track,
    shared_track,
    skill,
    item,
    value,
    table,
    check_kind,
    feature,
    activity,
    // `Mention::index` is the ability. A check needs the first, and can do without the second.
    ability,
    score,
    level,
    hit_dice,
    class_name,
    proficiencies,
    // What the characters' choices add up to, such as their tasks or their time on watch.
    all_choices,
    stressful_encounters,
  };
  struct Mention {
    Topic topic = Topic::input;
    Index index = 0;

    friend auto operator<=>(const Mention&, const Mention&) = default;
  };
  struct Write {
    Reference target;
    bool may_rise = true;
  };

  std::vector<Mention> mentions;
  std::vector<Write> writes;
  /// Whether it gives a condition whose detail has a number from before the rest.
  bool reads_dusk = false;
};

/// What every entry of a rule file has.
struct Entry {
  Id id;
  /// The rule in words.
  std::string_view text;
  /// What was decided where the game's own text is silent.
  std::string_view ruling;
  Location where;
  Footprint footprint;
};

/// A condition for doing something, and what to call it when it is not met.
struct Need {
  TextTemplate what;
  Formula met;
};

/// A bonus, a penalty, advantage or disadvantage on checks. Its id is the reason shown.
struct Adjustment : Entry {
  /// The one skill or ability that it applies to, as a folded key; empty for all.
  std::string skill;
  std::optional<Formula> when;
  std::optional<Formula> by;
  Edge edge = Edge::none;
  /// It is left out where the sheet gives the total for the skill or save.
  bool unless_listed = false;
};

/// The dice of a check, and what can come of them.
struct CheckKind : Entry {
  struct Result {
    Id id;
    Formula when;
  };

  Formula roll;
  /// Best first. The first that holds is the result, and the last always holds.
  std::vector<Result> results;
  /// How many results better the outcome is than the one that holds.
  std::optional<Formula> shift;
  /// It and the results before it are successes.
  Index worst_success = 0;
  /// What the roll is held against, where `worst_success` is a plain comparison.
  std::optional<Formula> target;
  /// Which of two rolls with the same result advantage keeps.
  bool low_is_better = false;
  // What its formulas read. Without `total`, the bonus is no part of the total.
  bool reads_total = false;
  bool reads_dc = false;
  bool reads_score = false;
  bool reads_faces = false;
  bool needs_character = false;

  /// Whether it is success at the DC or above, and otherwise failure.
  [[nodiscard]] bool is_plain() const {
    return results.size() == 2 && reads_dc && reads_total && !low_is_better && !shift &&
           results.front().id.key == "success";
  }
};

struct Check {
  /// In `BoundRules::check_kinds`.
  Index kind = 0;
  /// Skills or abilities, as words. The character uses their best. A flat check has none.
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

struct Effect;

/// What follows some of a check's results.
struct Branch {
  std::string_view name;
  /// The first and last of those results.
  Index first = 0;
  Index last = 0;
  std::vector<Effect> effects;
};

/// Its members are in the order in which they happen.
struct Block {
  std::vector<Need> needs;
  /// A block that is an effect has these two in the effect.
  std::optional<Formula> when;
  std::optional<TextTemplate> otherwise;
  /// An item, as a word, or a pool. One of it is used up.
  std::optional<Formula> uses;
  std::vector<Effect> effects;
  std::optional<Check> check;
  std::vector<Branch> branches;
  /// What features add to a step.
  std::vector<Effect> additions;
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
    /// The detail is filled in from the party as the night found it, and not as it is now.
    bool detail_at_dusk = true;
    std::optional<Duration> lasts;
    /// Stands in for the count of `lasts`.
    std::optional<Formula> lasts_count;
  };
  struct Remove {
    std::vector<Index> conditions;
  };
  struct Spend {
    /// Items (as words), pools and scratch numbers, in the order to draw on. Empty for hit dice.
    std::vector<Formula> sources;
    Formula count;
    /// In place of `count`: the argument that says how many hit dice, and of which size.
    std::optional<Index> dice_argument;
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
  struct RollTable {
    Index table = 0;
  };
  /// Gives an input that nobody has given.
  struct RollInput {
    Index input = 0;
    Formula value;
  };
  using Verb = std::variant<Change, SetList, Give, Remove, Spend, Recharge, Note, RollTable,
                            RollInput, Block>;
  enum class On : std::uint8_t { self, all, random, argument };

  Verb verb;

  // These say for whom and how often, from the outermost loop to the innermost.
  On on = On::self;
  Index on_argument = 0;
  /// Who may be picked at random.
  std::optional<Formula> among;
  /// Some of the character's pools, or the values of an argument.
  std::optional<Reference> each;
  std::optional<Formula> times;
  std::optional<Formula> when;
  std::optional<TextTemplate> otherwise;

  /// Hit dice, or numbered pools, are taken from the smallest up.
  bool smallest_first = false;
  /// A scratch number that grows by however much was changed or spent.
  std::optional<Index> into;
  /// The feature that adds it to a step.
  std::optional<Index> feature;
  std::string_view text;
  std::string_view ruling;
};

}  // namespace rest
