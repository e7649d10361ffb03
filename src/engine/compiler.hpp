#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "engine/assembler.hpp"
#include "engine/bonus.hpp"
#include "engine/cells.hpp"
#include "engine/lowering.hpp"
#include "engine/present.hpp"
#include "engine/requirements.hpp"

namespace rest {

/// Turns one night of a procedure into a program for one party and its choices.
class NightCompiler : private StreamSource {
 public:
  NightCompiler(const Situation& situation, const Changes& changes, const Request& request,
                Program& program);

  void compile();

 private:
  using Label = Assembler::Label;
  using Verb = Effect::Change::Verb;

  /// A cell, and the range that it must stay in.
  struct Target {
    Index cell = 0;
    int low = 0;
    Term high = Term::constant(Term::highest);
  };
  /// Something to spend from.
  struct Source {
    Term left;
    /// Nothing for an item that is kept by its usage die, and so is not counted down.
    std::optional<Index> cell;
    /// Of a hit die or a usage die.
    int sides = 0;
  };

  // compile_steps.cpp
  void step(const Step& step);
  void activity(const Step& step, const Choice& choice, Index occurrence);
  void require(const std::vector<Requirement>& requirements, Label otherwise);
  bool gate(Term when, const Block& block, const Scope& scope, std::string_view unexplained,
            Label otherwise);
  void body(const Block& block, const Scope& scope);
  void check(const Block& block, const Check& check, Scope scope);
  void roll_check(const Check& check, const Scope& scope, Index total, Label if_failed);
  Scope enter(Scene scene, const Choice* choice = nullptr, Index occurrence = 0);
  void turn_to(Index subject);
  Index stream() override;
  void say(action::Say::As as, std::span<const Phrase> phrases);
  void say(action::Say::As as, const Phrase& phrase);
  Slice<Reason> reasons(const std::vector<Addend>& addends);

  // compile_effects.cpp
  void effects(std::span<const Effect> effects, const Scope& scope);
  void effect(const Effect& effect, const Scope& scope);
  void apply(const Effect::Change& change, Index into, const Scope& scope);
  void apply(const Effect::SetList& list, Index into, const Scope& scope);
  void apply(const Effect::Give& give, Index into, const Scope& scope);
  void apply(const Effect::Remove& remove, Index into, const Scope& scope);
  void apply(const Effect::Recharge& recharge, Index into, const Scope& scope);
  void apply(const Effect::Note& note, Index into, const Scope& scope);
  void give(const Effect::Give& give, std::span<const Index> to, Index into, const Scope& scope);
  void change_hit_dice(Verb verb, Term amount, Slice<Reason> reasons, Index into, Index who);
  void change_damage(Verb verb, Term amount, Slice<Reason> reasons, Index into, Index who);
  void change_place(Verb verb, Place place, Term amount, Index into, Slice<Reason> reasons = {});
  void change(Verb verb, const Target& target, Term amount, Index into, Slice<Reason> reasons = {});
  Target target_for(Place place);
  /// The term's value at this moment, so that it can be read again without rolling again.
  Term settle(Term term, Slice<Reason> reasons = {});
  Index new_counter(Term start = {});

  // compile_spending.cpp
  void apply(const Effect::Spend& spend, Index into, const Scope& scope);
  std::vector<Source> sources_of(std::span<const Formula> named, const Scope& scope);
  void spend_at_once(const std::vector<Source>& sources, Term count, Index into);
  void spend_one_by_one(const Effect::Spend& spend, const std::vector<Source>& sources, Term count,
                        Index into, Scope scope);
  void spend_hit_dice(const Effect::Spend& spend, Index into, const Scope& scope);
  void explain_none_spent(const Effect::Spend& spend, const std::vector<Source>& sources,
                          Term spent, const Scope& scope);
  void take(const Source& source, Term count, Index into);

  // compile_watch.cpp
  void watch(const Step& step);
  void lay_out_rota(const Step& step);
  void encounter_check(const Step& step, std::optional<Term> shown, Term minute);
  void reported_fights(const Step& step);

  [[nodiscard]] const Rules& rules() const { return *situation_->rules; }
  [[nodiscard]] const Character& sheet(Index who) const {
    return situation_->party->characters[who];
  }

  const Situation* situation_;
  const Request* request_;
  Program* program_;
  Terms terms_;
  Cells cells_;
  Lowering night_;
  Present present_;
  Assembler code_;

  Index occurrence_ = 0;
  /// Of each subject in the present scene.
  std::map<Index, Index> streams_;
  /// Of each condition that goes to everyone, so that a large party shares one list.
  std::map<Index, Slice<Recipient>> everyone_;
};

}  // namespace rest
