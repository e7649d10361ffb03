#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rest/dice.hpp"
#include "rest/field_ref.hpp"
#include "rest/id.hpp"
#include "rest/prominence.hpp"
#include "rest/rules.hpp"

namespace rest {

/// Some neighbours in one of a journal's lists. Events stay small by holding these.
template <class T>
struct Slice {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] std::span<const T> of(const std::vector<T>& list) const {
    return std::span(list).subspan(first, count);
  }
  /// From `first` to the end of the list.
  [[nodiscard]] static Slice since(Index first, const std::vector<T>& list) {
    return {first, size_of(list) - first};
  }
};

struct Feature;

struct Face {
  int sides = 0;
  int face = 0;
};

struct Modifier {
  int by = 0;
  /// A skill, an ability ("CON") or the id of an adjustment.
  std::string_view because;
  /// Where it is not `none`, this is the reason for advantage or disadvantage, and `by` is 0.
  Edge edge = Edge::none;
};

struct Shift {
  /// Nothing for a stretch that is unguarded.
  std::optional<Index> who;
  /// Minutes after the rest began.
  int from = 0;
  int to = 0;
};

/// A change to something that is not a number.
struct Rewriting {
  std::string field;
  /// If it is not a list, each has one text, or none where the field is absent.
  std::vector<std::string> from;
  std::vector<std::string> to;
  bool list = false;
};

namespace event {

/// An activity starts. `arguments` is in `Journal::texts`: what followed "=", with names in full.
struct Began {
  Index arguments = 0;
};
/// An activity or a step did not happen. `reason` is in `Journal::texts`.
struct Skipped {
  Index reason = 0;
  Prominence prominence = Prominence::usual;
};
/// `text` is in `Journal::texts`.
struct Note {
  Index text = 0;
  Prominence prominence = Prominence::usual;
};
/// `total` is what the rule's formula gave, so it may be more or less than the parts add up to.
struct Roll {
  Slice<Face> dice;
  Slice<Modifier> modifiers;
  int total = 0;
  /// The table that it picks a row of, if any.
  const LookupTable* table = nullptr;
};
struct Check {
  /// With advantage or disadvantage, the first half is one roll and the second the other.
  Slice<Face> dice;
  Slice<Modifier> modifiers;
  /// The skill or ability; empty for a flat check.
  std::string_view skill;
  const CheckKind* kind = nullptr;
  /// What the roll that counts came to.
  int natural = 0;
  int total = 0;
  /// What the roll was held against.
  std::optional<int> dc;
  /// In the kind's results. Nothing for a check that lacks the DC which its kind needs.
  std::optional<std::uint8_t> result;
  bool save = false;
  Edge edge = Edge::none;
  /// Which half of the dice counts, where there is an edge.
  bool kept_second = false;
  bool success = true;
};
struct Change {
  FieldRef ref;
  /// Nothing where the sheet did not have the number.
  std::optional<int> from;
  int to = 0;
  /// Whether the roll just before it gave its amount.
  bool rolled = false;
};
/// `rewriting` is in `Journal::rewritings`.
struct Rewrite {
  Index rewriting = 0;
};
/// A character joins or leaves. `name` is in `Journal::texts`.
struct Roster {
  Index name = 0;
  bool joins = false;
};
/// The whole night, in order, gaps included.
struct Rota {
  Slice<Shift> shifts;
};
struct Encounter {
  std::optional<int> minute;
  std::optional<Index> watcher;
  /// In `Journal::characters`: those who lose their first turn.
  Slice<Index> surprised;
};

}  // namespace event

/// Where in the night something happened.
struct Scene {
  /// Null for edits and remarks before the first step, and for what follows the last.
  const Step* step = nullptr;
  const Activity* activity = nullptr;
  /// Whose turn it is: `the_party` for the party's steps.
  Index actor = the_party;
  /// The actor's feature, if that is what acts in the step.
  const Feature* feature = nullptr;

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// Characters, items and conditions are counted as in the party afterwards.
struct Event {
  Scene scene;
  /// Whom it is about: the actor, or their patient; `the_party` for the stock or the party.
  Index who = the_party;
  /// Which of the request's days, from 1. Edits and remarks before the first have 0.
  int day = 0;
  std::variant<event::Began, event::Skipped, event::Note, event::Roll, event::Check, event::Change,
               event::Rewrite, event::Roster, event::Rota, event::Encounter>
      what;
};

/// All that happened, in order. It holds views of the rules, which must outlive it.
struct Journal {
  std::vector<Event> events;
  std::vector<Face> faces;
  std::vector<Modifier> modifiers;
  std::vector<Shift> shifts;
  std::vector<Index> characters;
  std::vector<std::string> texts;
  std::vector<Rewriting> rewritings;
  /// What views point to where it is not in the rules. Copies of the journal share these.
  std::vector<std::shared_ptr<const std::string>> labels;

  Index keep(std::string text) {
    texts.push_back(std::move(text));
    return size_of(texts) - 1;
  }
  std::string_view keep_label(std::string_view text) {
    return *labels.emplace_back(std::make_shared<const std::string>(text));
  }
};

/// An event's "step": the id of its activity or step, or "edit" or "time" outside them.
[[nodiscard]] std::string_view step_name(const Event& event);

}  // namespace rest
