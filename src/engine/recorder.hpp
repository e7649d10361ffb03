#pragma once

#include <functional>
#include <span>
#include <string>

#include "engine/program.hpp"
#include "rest/engine.hpp"

namespace rest {

/// Writes what a running program does into a journal.
class Recorder {
 public:
  /// The present value of an operand that rolls no dice.
  using Values = std::function<int(Operand)>;

  Recorder(const Plan& plan, Journal& journal, Values values)
      : plan_(&plan),
        program_(plan.program.get()),
        journal_(&journal),
        values_(std::move(values)),
        told_(size_of(journal.faces)) {}

  void begin_day(int day) { day_ = day; }
  /// What follows happens here.
  void at(Index site) { site_ = &program_->sites[site]; }

  void face(int sides, int face) { journal_->faces.push_back({sides, face}); }
  /// Tells of the faces since the last roll or check, if any. Without a total, it is their sum.
  void roll(std::optional<int> total = std::nullopt, Slice<Reason> reasons = {});
  void check(const action::Check& check, int edge, int total, std::optional<int> dc);
  void change(Index cell, int from, int to);
  void say(const action::Say& say);
  void rota(std::span<const Slot> slots, std::span<const int> cells);
  void encounter(const action::Encounter& encounter);
  /// Gives the events from `first` on, which an editor added, this place and day.
  void adopt_since(std::size_t first);

 private:
  template <class What>
  void add(What what, Index who);
  Slice<Face> new_faces();
  Slice<Modifier> modifiers(Slice<Reason> reasons, bool keep_first);

  const Plan* plan_;
  const Program* program_;
  Journal* journal_;
  Values values_;
  const Site* site_ = nullptr;
  int day_ = 0;
  /// How many of the journal's faces an event has told of.
  Index told_;
};

}  // namespace rest
