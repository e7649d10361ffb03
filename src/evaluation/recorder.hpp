#pragma once

#include <optional>
#include <string>
#include <utility>

#include "evaluation/scope.hpp"
#include "rest/events.hpp"

namespace rest {

/// Writes what happens in a single trial into a journal.
class Recorder {
 public:
  explicit Recorder(Journal& journal) : journal_(&journal), faces_told_(size_of(journal.faces)) {}

  [[nodiscard]] Journal& journal() const { return *journal_; }
  /// `day` counts the request's days, from 1.
  void begin_day(int day) {
    day_ = day;
    faces_told_ = size_of(journal_->faces);
  }

  /// An event about `who`, in the scope's turn.
  template <class What>
  void add(const Scope& scope, Index who, What what) {
    journal_->events.push_back({scope.turn->scene, who, day_, std::move(what)});
  }
  /// An event that is only a text, about the character in hand.
  template <class What>
  void say(const Scope& scope, std::string text, auto... prominence) {
    add(scope, scope.who, What{journal_->keep(std::move(text)), prominence...});
  }

  /// The faces rolled since this was last called.
  [[nodiscard]] Slice<Face> take_faces();
  /// A roll of those faces, if there are any. Without a total, it is their sum.
  void roll(const Scope& scope, std::optional<int> total = std::nullopt,
            Slice<Modifier> modifiers = {}, const LookupTable* table = nullptr);
  /// Whether the last event is a roll, other than on a table.
  [[nodiscard]] bool just_rolled() const;
  /// Puts the events from `first` on, which edits added, in the scope's turn.
  void adopt_events(std::size_t first, const Scope& scope);
  /// Says that the events from `first` on came of a character's feature.
  void credit_events(std::size_t first, const Feature& feature, Index who);

 private:
  Journal* journal_;
  int day_ = 0;
  Index faces_told_;
};

}  // namespace rest
