#pragma once

// Plays the nights of a plan by walking its rules, for one trial or for many at once.
//
// Each function takes the mask of lanes that have come to that point. With a `Dice`, nothing ever
// varies, and only then may there be a journal or a chooser.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/clock.hpp"
#include "engine/requirements.hpp"
#include "evaluation/dice_roller.hpp"
#include "evaluation/evaluator.hpp"
#include "evaluation/recorder.hpp"
#include "rest/engine.hpp"

namespace rest {

/// What a run draws on and writes to.
struct RunContext {
  /// Without them, lane `n` plays trial `first_trial + n` of the request's seed.
  Dice* dice = nullptr;
  std::uint64_t first_trial = 0;
  Journal* journal = nullptr;
  /// Needs a journal.
  Chooser* chooser = nullptr;
};

/// The situation of a plan, with this party in place of the plan's own, before any stage.
[[nodiscard]] Situation situation_of(const Plan& plan, const Party& party);

class Interpreter {
 public:
  /// The plan must outlive the interpreter.
  Interpreter(const Plan& plan, const RunContext& context);

  /// Throws `Fault::invalid_file` if, in some lane, a formula needs what a sheet lacks, divides by
  /// zero or overflows.
  void play_night();

  [[nodiscard]] State& state() { return evaluator_.state(); }
  [[nodiscard]] const DiceRoller& dice() const { return dice_; }
  /// How many of the request's fights have happened.
  [[nodiscard]] const Value& fights_done() const { return fights_done_; }

 private:
  using Verb = Effect::Change::Verb;

  /// Something to spend from.
  struct Supply {
    Slot slot;
    /// Of a hit die or a usage die.
    int sides = 0;
    /// An item that is kept by its usage die is not counted down.
    bool by_usage_die = false;
  };
  /// The watchers' turns last all night, as the watch's own does.
  using WatcherTurns = std::map<Index, Turn>;

  struct Verbs;
  struct CheckOutcome {
    CheckRoll roll;
    /// Its position in the kind's results.
    Value result;

    /// This in those lanes, and the other in the rest.
    [[nodiscard]] CheckOutcome within(const Mask& lanes, const CheckOutcome& other) const;
  };

  // steps.cpp
  void play_stage(const Stage& stage);
  void run_step(const Step& step);
  void run_dawns(int count);
  void run_activities(const Step& step, Index who);
  void run_activity(const Step& step, const Choice& choice, Index occurrence);
  Mask pass_requirements(const Requirements& requirements, const Scope& scope, Mask active);
  Mask pass_when(const std::optional<Formula>& when, const std::optional<TextTemplate>& otherwise,
                 const Scope& scope, const Mask& active);
  Mask pass_when(const Block& block, const Scope& scope, const Mask& active);
  /// Gives the lanes in which its check, if it has one, succeeds.
  Mask run_body(const Block& block, const Scope& scope, const Mask& active);
  /// These evaluate what may roll, and record its dice. Without a journal, the text is empty.
  Value amount_of(const Formula& formula, const Scope& scope, const Mask& active);
  std::string say(const TextTemplate& text, const Scope& scope, const Mask& active);
  /// Refuses a night that takes more than `limits::effects_in_a_night`.
  void count_work();

  // checks.cpp
  Mask run_check(const Block& block, const Scope& scope, const Mask& active);
  CheckOutcome roll_check(const Check& check, Scope scope, const Mask& active);

  // effects.cpp, from the outermost loop to the innermost.
  void run_effects(std::span<const Effect> effects, const Scope& scope, const Mask& active);
  void run_on_all(const Effect& effect, const Scope& scope, const Mask& active);
  void run_on_one_at_random(const Effect& effect, const Scope& scope, const Mask& active);
  void run_on(Index who, const Effect& effect, const Scope& scope, const Mask& active);
  void run_for_each(const Effect& effect, const Scope& scope, const Mask& active);
  void run_repeats(const Effect& effect, const Scope& scope, const Mask& active);
  void run_once(const Effect& effect, const Scope& scope, const Mask& active);
  void add_into(const Effect& effect, const Value& amount, const Scope& scope, const Mask& active);

  // verbs.cpp
  Value apply_verb(const Effect& effect, const Scope& scope, const Mask& active);

  // changes.cpp. Each gives the size of its change.
  Value apply_change(const Effect::Change& change, const Scope& scope, const Mask& active);
  Value change_hit_dice(Verb verb, const Value& amount, const Scope& scope, const Mask& active);
  Value change_damage(Verb verb, const Value& amount, const Scope& scope, const Mask& active);
  Value recharge_pools(Period period, const Scope& scope, const Mask& active);
  /// Changes a number within its limits. `rolled` says that dice gave the amount.
  Value change_slot(Verb verb, const Slot& slot, const Value& amount, const Scope& scope,
                    const Mask& active, bool rolled = false);
  std::optional<Slot> slot_of(const Reference& target, const Scope& scope);
  Value roll_usage_die(FieldRef item, int drops_on, const Value& count, const Scope& scope,
                       const Mask& active);
  void limit_hit_points(const Scope& scope);
  [[nodiscard]] int lower_limit(const Slot& slot) const;
  Value upper_limit(const Slot& slot, const Scope& scope, const Mask& active);

  // spending.cpp
  void spend(const Effect& effect, const Scope& scope, const Mask& active);
  std::vector<Supply> sources_of(std::span<const Formula> named, const Scope& scope);
  [[nodiscard]] Supply supply_at(FieldRef ref);
  [[nodiscard]] Value left_in(const Supply& source, const Scope& scope);
  Value take(const Supply& source, const Value& count, const Scope& scope, const Mask& active);
  Value spend_at_once(std::span<const Supply> sources, const Value& count, const Scope& scope,
                      const Mask& active);
  Value spend_one_by_one(const Effect& effect, std::span<const Supply> sources, const Value& count,
                         Scope scope, Mask active);
  Mask wants_another(const Effect::Spend& spend, const Value& spent, const Value& count,
                     const Scope& scope, const Mask& active);
  void spend_hit_dice(const Effect& effect, const Scope& scope, const Mask& active);

  // watch.cpp
  void run_watch(const Step& step);
  void check_for_encounters(const Step& step, const Scope& scope, const Mask& active);
  void check_for_encounter(const Step& step, Scope scope, const Value& minute,
                           const std::optional<Value>& shown, WatcherTurns& turns,
                           const Mask& active);
  void record_rota(const Step& step, const Scope& scope);
  void record_encounter(const Step& step, const Scope& scope, const std::optional<Value>& shown);

  // fights.cpp
  /// Gives the lanes in which the request or the chooser said what happened.
  Mask take_fight(const Scope& scope, const Mask& active);
  /// Gives the lanes in which there were any.
  Mask take_remaining_fights(const Scope& scope, const Mask& active);
  void take_reported_fights(const Step& step, const Scope& scope, const Mask& active);
  void apply_fight(const Fight& fight, const Scope& scope, const Mask& active);
  void apply_edits_in_each_lane(std::span<const Edit> edits, const Mask& active);
  void update_clock(const Edit& edit, const Mask& active);
  void count_up(NightlyRef::Kind counter, const Mask& active);

  [[nodiscard]] const BoundRules& rules() const { return *plan_->rules; }
  [[nodiscard]] const Character& sheet(Index who) const { return evaluator_.sheet(who); }

  const Plan* plan_;
  RunContext context_;
  Situation situation_;
  DiceRoller dice_;
  std::optional<Recorder> recorder_;
  Evaluator evaluator_;
  Clock clock_;

  const WriteSet* writes_ = nullptr;
  int nights_played_ = 0;
  std::size_t work_tonight_ = 0;
  int table_depth_ = 0;
  Value fights_done_;
  /// The party as tonight found it, kept only where a condition's detail needs it.
  std::optional<Party> party_at_dusk_;
  std::optional<Evaluator> evaluator_at_dusk_;
  /// For some conditions, the lanes in which all who live are known to have it. This keeps a large
  /// party in which each gives the same to all from taking quadratic time.
  std::map<Index, Mask> held_by_all_;
};

}  // namespace rest
