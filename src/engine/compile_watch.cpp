// The rota and the night's encounters.

#include "engine/compiler.hpp"
#include "engine/rota.hpp"

namespace rest {

void NightCompiler::watch(const Step& step) {
  const Watch& watch = step.watch;
  const Scope scope = enter({.step = &step});
  const Label done = code_.new_label();
  if (gate(night_.test(step.block.when, scope), step.block, scope, "", done)) {
    lay_out_rota(step);
    const Term one = Term::constant(1);
    const Term time = watch.every || watch.at
                          ? night_.number(watch.every ? *watch.every : *watch.at, scope)
                          : Term();
    if (!watch.encounter || terms_.missing(time)) {
      // With no time for one, there is no encounter check.
    } else if (watch.every) {
      const Label dawn = code_.new_label();
      const Index clock = new_counter(time);
      const Term minute = Term::of_cell(clock, 0, Term::highest);
      code_.jump_unless(terms_.calculate(Op::greater, time, Term()), dawn);
      const Label again = code_.label_here();
      code_.jump_unless(
          terms_.calculate(Op::less_equal, minute, Term::constant(situation_->minutes)), dawn);
      // The check is at the end of a stretch, and so falls to whoever watched its last minute.
      encounter_check(step, minute, terms_.subtract(minute, one));
      change(Verb::raise, {clock}, time, uncounted);
      code_.jump(again);
      code_.place(dawn);
    } else {
      encounter_check(step, watch.at ? std::optional(time) : std::nullopt, time);
    }
    reported_fights(step);
  }
  code_.place(done);
}

void NightCompiler::lay_out_rota(const Step& step) {
  if (!step.watch.rota) {
    return;
  }
  const RotaRequest rota = rota_request(present_, step);
  const Index first = size_of(program_->slots);
  for (Index index = 0; index < size_of(rota.slots); ++index) {
    const Choice& choice = *rota.choices[index];
    Slot slot = rota.slots[index];
    slot.kept =
        terms_.operand(terms_.both(night_.kept(choice), terms_.is_zero(night_.dead(choice.who))));
    slot.from = cells_.of(Cells::Counter::shift_from, choice);
    slot.to = cells_.of(Cells::Counter::shift_to, choice);
    program_->slots.push_back(slot);
  }
  code_.add(action::LayOutRota{Slice<Slot>::since(first, program_->slots), rota.longest,
                               terms_.operand(rota_end(night_, step))});
}

void NightCompiler::encounter_check(const Step& step, std::optional<Term> shown, Term minute) {
  const Watch& watch = step.watch;
  std::vector<Term> watching;
  watching.reserve(situation_->members.size());
  for (const Index who : situation_->members) {
    watching.push_back(night_.on_watch(who, minute));
  }
  const auto at_this_minute = [&,
                               guarded = settle(terms_.truth(terms_.sum(watching)))](Scope scope) {
    scope.minute = minute;
    scope.guarded = guarded;
    return scope;
  };
  const Scope party = at_this_minute({.dice = this});
  const Label quiet = code_.new_label();
  code_.jump_unless(night_.test(watch.encounter, party), quiet);
  change(Verb::raise, {cells_.of(Cells::Counter::encounters)}, Term::constant(1), uncounted);

  const auto list_members = [&](auto test) {
    const Index first = size_of(program_->whethers);
    for (Index index = 0; index < size_of(situation_->members); ++index) {
      if (const Term so = test(index); !so.is(0)) {
        program_->whethers.push_back({situation_->members[index], terms_.operand(so)});
      }
    }
    return Slice<Whether>::since(first, program_->whethers);
  };
  const Slice<Whether> on_watch = list_members([&](Index index) { return watching[index]; });
  const Slice<Whether> surprised = list_members([&](Index index) {
    const Index who = situation_->members[index];
    const Term alive = terms_.is_zero(night_.dead(who));
    return terms_.both(alive, watch.surprised ? night_.number(*watch.surprised, party.about(who))
                                              : terms_.is_zero(party.guarded));
  });
  code_.add(action::Encounter{shown ? std::optional(terms_.operand(*shown)) : std::nullopt,
                              on_watch, surprised});

  const std::map<Index, Index> party_streams = streams_;
  for (Index index = 0; index < size_of(watching) && step.block.check && watch.rota; ++index) {
    if (!watching[index].is(0)) {
      const Label next = code_.new_label();
      const Scope watcher = at_this_minute(
          enter({&step, &rules().activities[*watch.rota], situation_->members[index]}));
      code_.jump_unless(watching[index], next);
      check(step.block, *step.block.check, watcher);
      code_.place(next);
    }
  }
  enter({.step = &step});
  streams_ = party_streams;
  effects(step.block.effects, party);
  code_.add(action::Fight{cells_.of(Cells::Counter::stressful_encounters)});
  code_.place(quiet);
}

/// The GM may have run fights that no die here gave. Their words apply at the night's end.
void NightCompiler::reported_fights(const Step& step) {
  // Over several days these are asked about too, or a replay would take the answers out of turn.
  const bool asks = request_->ask_about_fights && request_->days > 1;
  if (!step.watch.reported || (request_->fights.empty() && !asks)) {
    return;
  }
  const Index fought = new_counter(Term::of_cell(cells_.of(Cells::Counter::encounters)));
  const Label done = code_.new_label();
  const Label again = code_.label_here();
  code_.jump_unless(
      terms_.calculate(Op::less, Term::of_cell(fought), night_.number(*step.watch.reported, {})),
      done);
  code_.add(action::Fight{cells_.of(Cells::Counter::stressful_encounters), done});
  change(Verb::raise, {fought}, Term::constant(1), uncounted);
  code_.jump(again);
  code_.place(done);
}

}  // namespace rest
