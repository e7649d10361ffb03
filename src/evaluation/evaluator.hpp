#pragma once

// The one evaluator of formulas. Rests, forecasts, refusals and reminders all ask it.
//
// Each question takes the mask of lanes that need its answer. The answer means nothing in the other
// lanes, which roll no dice and cannot fail. A failure in an active lane throws, unless it happens
// inside `attempt`.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "evaluation/dice_roller.hpp"
#include "evaluation/failure.hpp"
#include "evaluation/recorder.hpp"
#include "evaluation/scope.hpp"
#include "evaluation/situation.hpp"
#include "evaluation/state.hpp"
#include "evaluation/value.hpp"
#include "formula/formula.hpp"

namespace rest {

/// The value of a word that was not given.
inline constexpr int no_word = -1;
/// In place of a row's position: the table has none for that key, or has not been rolled.
inline constexpr int no_row = -1;
inline constexpr int not_rolled = -2;

class Evaluator {
 public:
  /// The lanes in which evaluating something failed, and the last reason why.
  struct Failures {
    Mask absent;
    Mask invalid;
    Failure last;

    [[nodiscard]] Mask lanes() const { return absent | invalid; }
  };

  /// Its state starts as this party, before a night.
  Evaluator(const Situation& situation, const Party& party, DiceRoller* dice = nullptr,
            Recorder* recorder = nullptr)
      : situation_(&situation),
        rules_(situation.rules),
        state_(party),
        words_(&rules_->words),
        dice_(dice),
        recorder_(recorder) {}
  explicit Evaluator(const Situation& situation) : Evaluator(situation, *situation.party) {}

  [[nodiscard]] const Situation& situation() const { return *situation_; }
  [[nodiscard]] const BoundRules& rules() const { return *rules_; }
  [[nodiscard]] State& state() { return state_; }
  [[nodiscard]] const Character& sheet(Index who) const { return state_.party().characters[who]; }
  void begin_night();
  /// Must follow a change to the numbers or the items of `State::edit_party`.
  void forget_counts() {
    censuses_.clear();
    stocked_.clear();
  }

  // evaluator.cpp: operators, words and failures.

  /// A word's value is its number in the table of words, or `no_word`.
  Value evaluate(const Formula& formula, const Scope& scope, const Mask& active = all_lanes());
  /// The active lanes in which a formula is true; all of them if there is no formula.
  Mask test(const Formula& formula, const Scope& scope, const Mask& active = all_lanes());
  Mask test(const std::optional<Formula>& formula, const Scope& scope,
            const Mask& active = all_lanes());
  /// The active lanes in which a formula has a value. It rolls no dice.
  Mask given(const Formula& formula, const Scope& scope, const Mask& active);
  /// The sum, or a failure if it overflows.
  Value add(const Value& left, const Value& right, const Scope& scope, const Mask& active);

  /// Calls `compute`, and gives the lanes that failed in place of throwing.
  template <class Compute>
  Failures attempt(Compute compute) {
    Failures failures;
    Failures* const outer = std::exchange(caught_, &failures);
    compute();
    caught_ = outer;
    return failures;
  }
  /// Throws or, inside `attempt`, records the failure and gives 0.
  Value fail(const Failure& failure, const Scope& scope, const Mask& active);

  /// Null for `no_word`.
  [[nodiscard]] const Id* word(int number) const {
    return number == no_word ? nullptr : &words_[number];
  }

  // These are for a state in which nothing varies.

  /// The value that `compute` returns, or nothing if it fails.
  template <class Compute>
  std::optional<int> try_compute(Compute compute) {
    Value value;
    const bool failed = attempt([&] { value = compute(); }).lanes().any();
    return failed ? std::nullopt : std::optional(value.single());
  }
  /// Nothing if the formula fails, or would roll.
  std::optional<int> try_evaluate(const Formula& formula, const Scope& scope);
  /// An empty id if it has no value.
  Id word_of(const Formula& formula, const Scope& scope);
  /// The same, keyed as the rules key that item.
  Id item_of(const Formula& formula, const Scope& scope);
  /// "day(s)" follows the number before it.
  std::string fill_in(const TextTemplate& sentence, const Scope& scope);
  /// The same, with 0 for a formula that fails.
  std::string fill_in_leniently(const TextTemplate& sentence, const Scope& scope);

  // evaluator_dice.cpp: dice and tables.

  Value roll(const Value& count, const Value& sides, const Scope& scope, const Mask& active);
  /// The position of a table's row, or `no_row`. A roll is made afresh, and kept in the turn.
  Value pick_row(Index index, const Scope& scope, const Mask& active);

  // evaluator_pools.cpp

  /// Nothing if the character lacks the pool.
  [[nodiscard]] std::optional<FieldRef> pool_ref(const Reference& reference,
                                                 const Scope& scope) const;
  /// Calls `visit` with a scope for each of some pools, or of an argument's values.
  template <class Visit>
  void for_each_in(const Reference& collection, Scope scope, bool smallest_first,
                   Visit visit) const;

  // evaluator_names.cpp: what names stand for.

  /// Where healing stops.
  Value maximum(const Scope& scope, const Mask& active = all_lanes());
  Value track_maximum(FieldRef ref, const Scope& scope, const Mask& active = all_lanes());
  /// A named value with only the first `overrides` of its features' overrides.
  Value named_value(Index index, std::optional<Index> overrides, const Scope& scope,
                    const Mask& active);
  Value score(Index ability, const Scope& scope, const Mask& active);
  Value modifier(Index ability, const Scope& scope, const Mask& active);
  /// `field` is the dice left, or their maximum.
  Value hit_dice(Field field, const Scope& scope, const Mask& active = all_lanes());
  [[nodiscard]] NightlyRef scratch(Index index, Index who) const;
  [[nodiscard]] Mask has_condition(Index who, std::string_view key) const;
  /// The active lanes in which the character in hand has a feature. The party has none.
  Mask has_feature(Index index, const Scope& scope, const Mask& active);
  /// The party itself is always alive.
  [[nodiscard]] Mask alive(Index who) const;
  /// Whether a choice still stands.
  [[nodiscard]] Mask stands(const Choice& choice) const;
  /// Whether the shift that a choice asked for covers this minute.
  [[nodiscard]] Mask covers(const Choice& choice, const Value& minute) const;
  [[nodiscard]] NightlyRef of_choice(NightlyRef::Kind kind, const Choice& choice) const {
    return {choice.who, kind, situation_->index_of(choice)};
  }

  // evaluator_party.cpp: questions about items, and about everyone.

  /// Where a character, or the whole party for `the_party`, can draw on an item, in order: gear in
  /// file order, then the stock.
  [[nodiscard]] std::vector<FieldRef> supplies(Index who, const Id& item);
  /// How many of a supply there are for `who`. The dead keep what they carry.
  [[nodiscard]] Value available(FieldRef supply, Index who) const;
  /// The same for a formula that names an item or a pool.
  [[nodiscard]] std::vector<FieldRef> supplies(const Formula& named, const Scope& scope);
  [[nodiscard]] Value total_of(std::span<const FieldRef> supplies, Index who) const;
  /// Where the detail of an item that an argument names is, if the item is anywhere.
  [[nodiscard]] std::optional<FieldRef> argument_ref(const Reference& reference,
                                                     const Scope& scope) const;

 private:
  /// A `count(...)` or `sum(...)` as it last stood, so that a large party is not asked again for
  /// each member.
  struct Census {
    /// One for each member.
    std::vector<Value> shares;
    Value total;
    /// How many of the state's writes it has taken in.
    std::size_t writes_seen = 0;
  };

  Value arithmetic(const Formula& formula, const Scope& scope, const Mask& active);
  Value compare_words(const Formula& formula, const Scope& scope, const Mask& active);
  Value conditional(const Formula& formula, const Scope& scope, const Mask& active);
  Value coalesce(const Formula& formula, const Scope& scope, const Mask& active);
  /// Combines `of_word(id, lanes)` over the words that a formula gives; 0 where it gives none.
  template <class OfWord>
  Value per_word(const Formula& formula, const Scope& scope, const Mask& active, OfWord of_word);
  Value question(const Formula& formula, const Scope& scope, const Mask& active);
  Value checked(const Value& result, const Formula* formula, const Scope& scope,
                const Mask& active);

  Value roll_formula(const Formula& formula, const Scope& scope, const Mask& active);
  /// Rolls dice, and gives what `combine(so_far, face, is_first)` makes of them.
  template <class Combine>
  Value roll_each(const Value& count, const Value& sides, const Scope& scope, const Mask& active,
                  Combine combine);
  Value dice_showing(const Formula& face, const Scope& scope, const Mask& active);
  Value table_cell(const Formula& formula, const Scope& scope, const Mask& active);

  /// Numbered pools come highest first, and others in file order.
  [[nodiscard]] std::vector<NumberedPool> pools_in(const Reference& collection, Index who) const;
  Value sum_each(const Formula& formula, const Scope& scope, const Mask& active);

  Value name(const Formula& formula, const Scope& scope, const Mask& active);
  Value fact(const Formula& formula, const Scope& scope, const Mask& active);
  Value field(FieldRef ref, const Scope& scope, const Mask& active);
  Value sheet_score(Index ability, const Scope& scope, const Mask& active);
  Value word_track(const Formula& formula, const Scope& scope, const Mask& active);
  [[nodiscard]] Value item_number(const Reference& reference, Index owner) const;
  Value hit_die(const Scope& scope, const Mask& active);
  Value input(const Formula& formula, const Scope& scope, const Mask& active);
  Value argument(const Formula& formula, const Scope& scope, const Mask& active);
  Value chosen_argument(const Formula& formula, const Scope& scope);
  std::optional<Value> value_of(const Parameter& parameter, const Argument& argument,
                                std::optional<Index> column, Index who);
  std::optional<Value> item_detail(const Reference& reference, const Scope& scope);
  Value absent(const Formula& formula, const Scope& scope, const Mask& active);
  int intern(std::string_view text);
  /// The sum of `of_choice` over a character's choices.
  template <class OfChoice>
  Value sum_over_choices(Index who, OfChoice of_choice) const;

  Value over_party(const Formula& formula, const Scope& scope, const Mask& active);
  [[nodiscard]] Value carried(Index owner, const Id& item) const;

  const Situation* situation_;
  const BoundRules* rules_;
  State state_;
  WordTable words_;
  DiceRoller* dice_;
  Recorder* recorder_;
  Failures* caught_ = nullptr;
  std::unordered_map<const Formula*, Census> censuses_;
  /// Where the stock has each item, so that a large party does not search a large stock.
  std::unordered_map<std::string, std::vector<FieldRef>> stocked_;
};

template <class OfWord>
Value Evaluator::per_word(const Formula& formula, const Scope& scope, const Mask& active,
                          OfWord of_word) {
  const Value words = evaluate(formula, scope, active);
  if (words.is_uniform()) {
    return words.is(no_word) ? 0 : of_word(words_[words.single()], active);
  }
  Value result;
  for_each_distinct(words, active - equal(words, no_word), [&](int number, const Mask& lanes) {
    result = select(lanes, of_word(words_[number], lanes), result);
  });
  return result;
}

template <class Visit>
void Evaluator::for_each_in(const Reference& collection, Scope scope, bool smallest_first,
                            Visit visit) const {
  if (collection.kind == Reference::Kind::argument) {
    for (const Argument& value : scope.choice->arguments[collection.index]) {
      scope.each = &value;
      visit(scope);
    }
    return;
  }
  std::vector<NumberedPool> pools = pools_in(collection, scope.who);
  if (smallest_first) {
    std::ranges::reverse(pools);
  }
  for (const NumberedPool& pool : pools) {
    scope.pool = &pool;
    visit(scope);
  }
}

template <class OfChoice>
Value Evaluator::sum_over_choices(Index who, OfChoice of_choice) const {
  Value sum;
  for (const Choice* const choice : situation_->choices_of(who)) {
    sum = sum + of_choice(*choice);
  }
  return sum;
}

/// Where the item that an argument names is: the character's own, or else in the stock.
[[nodiscard]] std::optional<FieldRef> locate_item(const Party& party, Index who, const Id& item);

}  // namespace rest
