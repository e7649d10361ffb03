#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/cells.hpp"
#include "engine/situation.hpp"
#include "engine/terms.hpp"
#include "rest/formula.hpp"

namespace rest {

/// Gives the stream for the dice of whatever is being compiled.
class StreamSource {
 public:
  StreamSource() = default;
  StreamSource(const StreamSource&) = delete;
  StreamSource& operator=(const StreamSource&) = delete;
  StreamSource(StreamSource&&) = delete;
  StreamSource& operator=(StreamSource&&) = delete;
  virtual ~StreamSource() = default;

  virtual Index stream() = 0;
};

/// What the names in a formula are about.
struct Scope {
  /// The character in hand, or `nobody` for the party.
  Index who = nobody;
  /// The activity whose arguments can be named.
  const Choice* choice = nullptr;
  /// The one value of an argument with many that is being asked about.
  const Argument* each = nullptr;
  StreamSource* dice = nullptr;
  Index ability = 0;
  /// Scores are as on the sheet, with nothing taken off.
  bool unreduced = false;
  int die = 0;
  Term attempt;
  Term total;
  Term minute;
  Term guarded;

  [[nodiscard]] Scope about(Index other) const {
    Scope scope = *this;
    scope.who = other;
    return scope;
  }
};

/// Turns formulas into terms for one situation. With cells, what the night can change is left to
/// run time. Without, every number is as it is now, so each term is a constant or a failure.
class Lowering {
 public:
  Lowering(const Situation& situation, Terms& terms, Cells* cells)
      : situation_(&situation), terms_(&terms), cells_(cells) {}

  Term number(const Formula& formula, const Scope& scope);
  /// True where there is no formula.
  Term test(const std::optional<Formula>& formula, const Scope& scope);
  /// Nothing if it has no value.
  std::optional<Id> word(const Formula& formula, const Scope& scope);
  /// The same, keyed as the rules key that item.
  std::optional<Id> item(const Formula& formula, const Scope& scope);
  std::vector<Phrase> phrases(const Sentence& sentence, const Scope& scope);

  Term read(Place place, const Formula* source = nullptr);
  Term scratch(Index index, Index who);
  Term maximum(Index who);
  Term modifier(Index ability, Scope scope);
  Term dead(Index who);
  /// Whether a choice still stands.
  Term kept(const Choice& choice);
  Term on_watch(Index who, Term minute);
  /// How many of an item a character can draw on, or the whole party for `nobody`.
  Term have(Index who, const Id& item);
  Term hit_dice(Index who, Part part, const Formula* source);

  /// Those places, in the order to draw on them: gear, in file order, then the stock.
  [[nodiscard]] std::vector<Place> supplies(Index who, const Id& item) const;
  /// Where the detail of an item that an argument names is, if the item is anywhere.
  [[nodiscard]] std::optional<Place> argument_place(const Reference& reference,
                                                    const Scope& scope) const;

  [[nodiscard]] const Situation& situation() const { return *situation_; }
  [[nodiscard]] Terms& terms() const { return *terms_; }

 private:
  struct Recent {
    Index who = nobody;
    Term term;
  };

  template <class Lower>
  Term recall(Recent& recent, Index who, Lower lower);
  Term logic(const Formula& formula, const Scope& scope);
  Term question(const Formula& formula, const Scope& scope);
  Term count(const Formula& test);
  Term name(const Formula& formula, const Scope& scope);
  Term fact(const Formula& formula, const Scope& scope);
  Term parameter(const Formula& formula, const Scope& scope);
  Term chosen(const Reference& reference, Index who);
  Term sheet_score(Index who, Index ability, const Formula* source);
  Term condition(Index who, std::string_view key);
  Term items_of(Index owner, std::string_view key);
  Term tasks(Index who);
  Term hit_die(Index who, const Formula* source);
  Term ability_damage(Index who);
  Term watch_time(Index who);
  Term counter(Cells::Counter counter);
  Term not_given(const Formula& formula);
  std::optional<Id> named_word(const Formula& formula, const Scope& scope);
  std::optional<Id> item_word(const Reference& reference, const Scope& scope);
  /// The sum of `term` over the character's choices.
  template <class Each>
  Term over_choices(Index who, Each term);
  Term over_shifts(Index who, const std::function<Term(Term from, Term to)>& term);

  [[nodiscard]] const Rules& rules() const { return *situation_->rules; }
  [[nodiscard]] const Character& sheet(Index who) const {
    return situation_->party->characters[who];
  }

  const Situation* situation_;
  Terms* terms_;
  Cells* cells_;
  /// A count is the same for all who ask, and would make a large party quadratic.
  std::unordered_map<const Formula*, Term> counts_;
  /// Where the stock has each item, for the same reason.
  mutable std::unordered_map<std::string, std::vector<Place>> stocked_;
  /// What was last worked out, and about whom. One step asks for these many times.
  Recent maximum_;
  PerAbility<Recent> modifiers_;
};

/// The text of phrases, with each number from `value`. "day(s)" follows the number before it.
[[nodiscard]] std::string render(std::span<const Phrase> phrases,
                                 const std::function<int(Operand)>& value);

}  // namespace rest
