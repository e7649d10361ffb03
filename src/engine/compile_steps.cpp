// Steps, activities and checks.

#include <algorithm>
#include <utility>

#include "engine/compiler.hpp"
#include "rest/dice.hpp"

namespace rest {

using As = action::Say::As;

NightCompiler::NightCompiler(const Situation& situation, const Changes& changes,
                             const Request& request, Program& program)
    : situation_(&situation),
      request_(&request),
      program_(&program),
      terms_(program),
      cells_(situation, changes, terms_, program),
      night_(situation, terms_, &cells_),
      present_(situation),
      code_(program, terms_) {}

void NightCompiler::compile() {
  // Most nights fit, and growing by doubling is much of the cost of a small one.
  constexpr std::size_t usual_size = 160;
  program_->actions.reserve(usual_size);
  program_->nodes.reserve(usual_size);
  program_->cells.reserve(usual_size);
  program_->homes.reserve(usual_size);
  program_->sites.reserve(usual_size / 4);
  program_->phrases.reserve(usual_size / 4);
  for (const Index index : situation_->procedure->steps) {
    step(rules().steps[index]);
  }
  enter({});
  if (request_->only.empty()) {
    change_place(Verb::raise, {}, Term::constant(program_->days_in_a_night), uncounted);
  }
  code_.finish();
}

void NightCompiler::step(const Step& step) {
  if (step.kind == Step::Kind::watch) {
    watch(step);
    return;
  }
  const bool for_party = step.kind == Step::Kind::party;
  for (const Index who : for_party ? std::span(&nobody, 1) : std::span(situation_->members)) {
    if (step.kind == Step::Kind::activities) {
      const auto own = situation_->choices_of(who);
      for (auto choice = own.begin(); choice != own.end(); ++choice) {
        const Index own_step = (*choice)->activity->step;
        if (&rules().steps[own_step] == &step || step.includes == own_step) {
          const auto earlier =
              std::ranges::count(own.begin(), choice, (*choice)->activity, &Choice::activity);
          activity(step, **choice, static_cast<Index>(earlier));
        }
      }
      continue;
    }
    const Scope scope = enter({&step, nullptr, who});
    const Label done = code_.new_label();
    // A step that is sure to be passed over in silence needs no code at all.
    const Term when = night_.test(step.block.when, scope);
    if (!when.is(0) || step.block.otherwise) {
      code_.jump_unless(terms_.is_zero(night_.dead(who)), done);
      require(requirements_of(night_, present_, step.block, scope), done);
      if (gate(when, step.block, scope, "", done)) {
        body(step.block, scope);
      }
    }
    code_.place(done);
  }
}

void NightCompiler::activity(const Step& step, const Choice& choice, Index occurrence) {
  constexpr std::string_view unexplained = "it cannot be done this time";
  const Scope scope = enter({&step, choice.activity, choice.who}, &choice, occurrence);
  const Term kept = night_.kept(choice);
  const Label done = code_.new_label();
  const Label dropped = kept.is_constant() ? done : code_.new_label();
  code_.jump_unless(terms_.is_zero(night_.dead(choice.who)), done);
  say(As::began, Phrase{.name = choice.typed});
  const Block& door = rules().steps[choice.activity->step].block;
  if (gate(night_.test(door.when, scope), door, scope, unexplained, dropped)) {
    require(requirements_of(night_, present_, choice), dropped);
    if (gate(night_.test(choice.block().when, scope), choice.block(), scope, unexplained, done)) {
      body(choice.block(), scope);
    }
  }
  if (dropped != done) {
    code_.jump(done);
    code_.place(dropped);
    change(Verb::set, {static_cast<Index>(kept.value)}, Term(), uncounted);
  }
  code_.place(done);
}

void NightCompiler::require(const std::vector<Requirement>& requirements, Label otherwise) {
  for (const Requirement& requirement : requirements) {
    const Label met = code_.new_label();
    code_.jump_unless(terms_.is_zero(requirement.met), met);
    say(As::skipped, Phrase{"needs ", describe(present_, requirement)});
    code_.jump(otherwise);
    code_.place(met);
  }
}

/// False if the block is sure not to happen.
bool NightCompiler::gate(Term when, const Block& block, const Scope& scope,
                         std::string_view unexplained, Label otherwise) {
  if (!block.otherwise && unexplained.empty()) {
    return code_.jump_unless(when, otherwise);
  }
  if (!when.surely_true()) {
    const Label open = code_.new_label();
    code_.jump_unless(terms_.is_zero(when), open);
    if (block.otherwise) {
      say(As::skipped, night_.phrases(*block.otherwise, scope));
    } else {
      say(As::skipped, Phrase{unexplained});
    }
    code_.jump(otherwise);
    code_.place(open);
  }
  return !when.is(0);
}

void NightCompiler::body(const Block& block, const Scope& scope) {
  if (block.uses) {
    spend_at_once(sources_of({&*block.uses, 1}, scope), Term::constant(1), uncounted);
  }
  effects(block.effects, scope);
  if (block.check) {
    check(block, *block.check, scope);
  }
}

void NightCompiler::check(const Block& block, const Check& check, Scope scope) {
  const Label failed = code_.new_label();
  const Label done = code_.new_label();
  const Index total = terms_.new_cell(0);
  scope.total = Term::of_cell(total);
  scope.attempt = Term::constant(1);
  if (check.times) {
    const Term times = terms_.calculate(Op::min, night_.number(*check.times, scope),
                                        Term::constant(limits::dice_in_a_roll));
    const Index attempt = new_counter(Term::constant(1));
    scope.attempt = Term::of_cell(attempt, 1, limits::dice_in_a_roll + 1);
    code_.jump_unless(terms_.calculate(Op::greater, times, Term()), done);
    const Label again = code_.label_here();
    roll_check(check, scope, total, failed);
    change(Verb::raise, {attempt}, Term::constant(1), uncounted);
    code_.jump_unless(terms_.calculate(Op::greater, scope.attempt, times), again);
  } else {
    roll_check(check, scope, total, failed);
  }
  effects(block.success, scope);
  if (!block.failure.empty()) {
    code_.jump(done);
  }
  code_.place(failed);
  effects(block.failure, scope);
  code_.place(done);
}

void NightCompiler::roll_check(const Check& check, const Scope& scope, Index total,
                               Label if_failed) {
  std::optional<Id> skill = best_skill(present_, check, scope);
  if (!skill) {
    return;  // Its requirement of training has turned the character away.
  }
  const auto ability = find_ability(skill->key);
  const auto rule = find_key(rules().skills, skill->key);
  const Id& known =
      rule ? rules().skills[*rule].id : program_->labels.emplace_front(*std::move(skill));
  const std::vector<Addend> addends = check_addends(night_, check, known, scope);
  Term advantage;
  Term disadvantage;
  for (const Addend& addend : addends) {
    if (addend.edge != Adjustment::Edge::none) {
      Term& side = addend.edge == Adjustment::Edge::advantage ? advantage : disadvantage;
      side = terms_.one_of(side, addend.amount);
    }
  }
  program_->checks.push_back(
      {ability ? ability_labels[*ability] : known.text, check.save, reasons(addends)});
  code_.add(action::Check{.bonus = terms_.operand(bonus_of(terms_, addends)),
                          .edge = terms_.operand(terms_.subtract(advantage, disadvantage)),
                          .dc = check.dc
                                    ? std::optional(terms_.operand(night_.number(*check.dc, scope)))
                                    : std::nullopt,
                          .stream = stream(),
                          .total = total,
                          .if_failed = if_failed,
                          .account = size_of(program_->checks) - 1});
}

Scope NightCompiler::enter(Scene scene, const Choice* choice, Index occurrence) {
  code_.enter({scene, scene.actor});
  occurrence_ = occurrence;
  streams_.clear();
  return {.who = scene.actor, .choice = choice, .dice = this};
}

void NightCompiler::turn_to(Index subject) { code_.enter({code_.site().scene, subject}); }

Index NightCompiler::stream() {
  const auto [scene, subject] = code_.site();
  if (const auto known = streams_.find(subject); known != streams_.end()) {
    return known->second;
  }
  // Names, and not positions, so that one character's coming or going leaves the others' dice.
  std::uint64_t key = mix(occurrence_, scene.step->id.key);
  key = mix(key, scene.activity != nullptr ? std::string_view(scene.activity->id.key) : "");
  for (const Index who : {scene.actor, subject}) {
    key = mix(key, who != nobody ? std::string_view(sheet(who).id.key) : "");
  }
  const std::string_view name =
      subject != nobody ? std::string_view(program_->labels.emplace_front(sheet(subject).id).text)
                        : "";
  program_->streams.push_back(
      {key, cells_.new_nightly(), {subject, name, step_name({.scene = scene})}});
  return streams_[subject] = size_of(program_->streams) - 1;
}

void NightCompiler::say(As as, std::span<const Phrase> phrases) {
  if (request_->narrated) {
    const Index first = size_of(program_->phrases);
    program_->phrases.insert(program_->phrases.end(), phrases.begin(), phrases.end());
    code_.add(action::Say{as, Slice<Phrase>::since(first, program_->phrases)});
  }
}

void NightCompiler::say(As as, const Phrase& phrase) { say(as, {&phrase, 1}); }

Slice<Reason> NightCompiler::reasons(const std::vector<Addend>& addends) {
  const Index first = size_of(program_->reasons);
  for (const Addend& addend : addends) {
    program_->reasons.push_back({terms_.operand(addend.amount), addend.because, addend.edge});
  }
  return Slice<Reason>::since(first, program_->reasons);
}

}  // namespace rest
