#include "engine/recorder.hpp"

#include <utility>

#include "engine/lowering.hpp"

namespace rest {

template <class What>
void Recorder::add(What what, Index who) {
  journal_->events.push_back({site_->scene, who, day_, what});
}

Slice<Face> Recorder::new_faces() {
  return Slice<Face>::since(std::exchange(told_, size_of(journal_->faces)), journal_->faces);
}

Slice<Modifier> Recorder::modifiers(Slice<Reason> reasons, bool keep_first) {
  const Index first = size_of(journal_->modifiers);
  for (const Reason& reason : reasons.of(program_->reasons)) {
    const int amount = values_(reason.amount);
    if (std::exchange(keep_first, false) || amount != 0) {
      journal_->modifiers.push_back(
          {reason.edge == Adjustment::Edge::none ? amount : 0, reason.because, reason.edge});
    }
  }
  return Slice<Modifier>::since(first, journal_->modifiers);
}

void Recorder::roll(std::optional<int> total, Slice<Reason> reasons) {
  const Slice<Face> dice = new_faces();
  if (dice.count == 0) {
    return;
  }
  std::int64_t sum = 0;
  for (const Face& die : dice.of(journal_->faces)) {
    sum = std::min<std::int64_t>(sum + die.face, Term::highest);
  }
  add(event::Roll{dice, modifiers(reasons, false), total.value_or(static_cast<int>(sum))},
      site_->subject);
}

void Recorder::check(const action::Check& check, int edge, int total, std::optional<int> dc) {
  using Edge = Adjustment::Edge;
  const CheckAccount& account = program_->checks[check.account];
  const Edge tilt = edge > 0 ? Edge::advantage : Edge::disadvantage;
  add(event::Check{new_faces(), modifiers(account.reasons, true), account.skill, total, dc,
                   account.save, edge == 0 ? Edge::none : tilt},
      site_->subject);
}

void Recorder::change(Index cell, int from, int to) {
  if (const auto* const place = std::get_if<Place>(&program_->homes[cell])) {
    const int most = place->part == Part::condition ? 1 : Term::highest;
    add(event::Change{*place, std::min(from, most), std::min(to, most)}, place->owner);
  } else if (const auto* const list = std::get_if<ListPlace>(&program_->homes[cell])) {
    const auto value = [&](int held) -> const auto& {
      return held == 0 ? plan_->party.characters[list->who].lists[list->list]
                       : program_->list_values[static_cast<Index>(held - 1)];
    };
    if (value(from) != value(to)) {
      journal_->rewritings.push_back(
          {plan_->rules->lists[list->list].id.text, value(from), value(to), true});
      add(event::Rewrite{size_of(journal_->rewritings) - 1}, list->who);
    }
  }
}

void Recorder::say(const action::Say& say) {
  const Index text = journal_->keep(render(say.phrases.of(program_->phrases), values_));
  if (say.as == action::Say::As::began) {
    add(event::Began{text}, site_->subject);
  } else if (say.as == action::Say::As::skipped) {
    add(event::Skipped{text}, site_->subject);
  } else {
    add(event::Note{text}, site_->subject);
  }
}

void Recorder::rota(std::span<const Slot> slots, std::span<const int> cells) {
  const Index first = size_of(journal_->shifts);
  int guarded_until = 0;
  for (const Slot& slot : slots) {
    if (cells[slot.from] < cells[slot.to]) {
      journal_->shifts.push_back({slot.who, cells[slot.from], cells[slot.to]});
      guarded_until = cells[slot.to];
    }
  }
  if (guarded_until < plan_->minutes) {
    journal_->shifts.push_back({nobody, guarded_until, plan_->minutes});
  }
  add(event::Rota{Slice<Shift>::since(first, journal_->shifts)}, nobody);
}

void Recorder::encounter(const action::Encounter& encounter) {
  event::Encounter told{.minute = encounter.minute ? std::optional(values_(*encounter.minute))
                                                   : std::nullopt};
  for (const Whether& watcher : encounter.on_watch.of(program_->whethers)) {
    told.watcher = values_(watcher.so) != 0 ? watcher.who : told.watcher;
  }
  const Index first = size_of(journal_->characters);
  for (const Whether& sleeper : encounter.surprised.of(program_->whethers)) {
    if (values_(sleeper.so) != 0) {
      journal_->characters.push_back(sleeper.who);
    }
  }
  told.surprised = Slice<Index>::since(first, journal_->characters);
  add(told, nobody);
}

void Recorder::adopt_since(std::size_t first) {
  for (Event& event : std::span(journal_->events).subspan(first)) {
    event.scene = site_->scene;
    event.day = day_;
  }
}

std::string_view step_name(const Event& event) {
  if (event.scene.activity != nullptr) {
    return event.scene.activity->id.text;
  }
  if (event.scene.step != nullptr) {
    return event.scene.step->id.text;
  }
  return event.day == 0 ? "edit" : "time";
}

}  // namespace rest
