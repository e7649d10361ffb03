#include "evaluation/recorder.hpp"

#include <algorithm>
#include <cstdint>

namespace rest {

Slice<Face> Recorder::take_faces() {
  return Slice<Face>::since(std::exchange(faces_told_, size_of(journal_->faces)), journal_->faces);
}

void Recorder::roll(const Scope& scope, std::optional<int> total, Slice<Modifier> modifiers,
                    const LookupTable* table) {
  const Slice<Face> dice = take_faces();
  if (dice.count == 0) {
    return;
  }
  std::int64_t sum = 0;
  for (const Face& die : dice.of(journal_->faces)) {
    sum = std::min<std::int64_t>(sum + die.face, Value::largest);
  }
  add(scope, scope.who, event::Roll{dice, modifiers, total.value_or(static_cast<int>(sum)), table});
}

bool Recorder::just_rolled() const {
  const auto* const roll =
      journal_->events.empty() ? nullptr : std::get_if<event::Roll>(&journal_->events.back().what);
  return roll != nullptr && roll->table == nullptr;
}

void Recorder::adopt_events(std::size_t first, const Scope& scope) {
  for (Event& event : std::span(journal_->events).subspan(first)) {
    event.scene = scope.turn->scene;
    event.day = day_;
  }
}

void Recorder::credit_events(std::size_t first, const Feature& feature, Index who) {
  for (Event& event : std::span(journal_->events).subspan(first)) {
    event.scene.feature = &feature;
    event.scene.actor = who;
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
