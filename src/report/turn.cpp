#include "report/turn.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "report/ordered_map.hpp"
#include "report/rolls.hpp"
#include "text/overloaded.hpp"

namespace rest::report {
namespace {

template <class... Kinds>
bool is(const Event& event) {
  return (std::holds_alternative<Kinds>(event.what) || ...);
}

bool continues(const Event& first, const Event& next) {
  return next.day == first.day && next.scene == first.scene &&
         !is<event::Began, event::Rota, event::Encounter, event::Roster>(next) &&
         !is<event::Rota, event::Encounter, event::Roster>(first) &&
         (next.who == first.who || (first.scene.step != nullptr && !in_watch(first))) &&
         (!in_watch(first) || is<event::Roll>(first) == is<event::Roll>(next) ||
          first.who != the_party);
}

class TurnFormatter {
 public:
  TurnFormatter(Index subject, const Journal& journal, const Wording& wording,
                const char* separator)
      : subject_(subject), journal_(&journal), wording_(&wording), separator_(separator) {}

  void add(const Event& each) {
    const Overloaded visitor{
        [&](const event::Change& change) { add_change(change); },
        [&](const event::Roll& roll) { add_roll(each.who, roll); },
        [&](const event::Check& check) { say(each.who, format_check(*journal_, check)); },
        [&](const event::Note& note) { say(each.who, journal_->texts[note.text]); },
        [&](const event::Skipped& skipped) {
          Text text(each.scene.activity != nullptr ? "skipped" : "", Role::warning);
          extend(text, ": ", journal_->texts[skipped.reason]);
          say(each.who, text);
        },
        [&](const event::Rewrite& rewrite) {
          say(each.who, transition(journal_->rewritings[rewrite.rewriting]));
        },
        // These begin a turn, and whoever lays it out shows them.
        [](const OneOf<event::Began, event::Roster, event::Rota, event::Encounter> auto&) {}};
    std::visit(visitor, each.what);
  }

  Text finish() {
    flush_changes();
    return std::move(text_);
  }

 private:
  void add_roll(Index who, const event::Roll& roll) {
    // The roll shows the hit die that was spent on it.
    std::erase_if(changes_, [&](const event::Change& change) {
      return change.ref.field == Field::dice_left && change.ref.owner == who &&
             change.from == change.to + 1;
    });
    say(who, format_roll(*journal_, roll));
    rolled_ = {who, roll.total};
  }

  void add_change(const event::Change& change) {
    const auto rolled = std::exchange(rolled_, std::nullopt);
    const Index owner = change.ref.owner;
    if (rolled && (owner == rolled->first || owner == the_party) && change.rolled) {
      const bool in_full = change.to - change.from.value_or(0) == rolled->second;
      text_ += in_full ? " " + wording_->label(change.ref) : ", " + wording_->difference(change);
      return;
    }
    // Things spent one at a time add up. Looking back only a little keeps this linear.
    constexpr int look_back = 8;
    for (event::Change& earlier : changes_ | std::views::reverse | std::views::take(look_back)) {
      if (earlier.ref == change.ref && (earlier.to > earlier.from) == (change.to > change.from)) {
        earlier.to = change.to;
        return;
      }
    }
    changes_.push_back(change);
  }

  void flush_changes() {
    OrderedMap<std::string, std::vector<Index>> alike;
    for (const event::Change& change : changes_) {
      alike[wording_->difference(change)].push_back(change.ref.owner);
    }
    changes_.clear();
    Text list;
    const std::vector<Index>* named = nullptr;
    for (const auto& [difference, characters] : alike) {
      const bool again = named != nullptr && *named == characters;
      extend(list, ", ", again ? difference : about(characters, difference));
      named = &characters;
    }
    add_clause(text_, list, separator_);
  }

  void say(Index who, const Text& words) {
    flush_changes();
    rolled_.reset();
    add_clause(text_, about(std::span(&who, 1), words), separator_);
  }

  /// The words, after the characters' names unless those go without saying.
  [[nodiscard]] Text about(std::span<const Index> characters, const Text& words) const {
    const bool implied =
        characters.size() == 1 && (characters[0] == subject_ || characters[0] == the_party);
    return implied ? words : wording_->names(characters) + " " + words;
  }

  Index subject_;
  const Journal* journal_;
  const Wording* wording_;
  const char* separator_;
  Text text_;
  /// Not yet in `text_`, so that alike ones can be merged.
  std::vector<event::Change> changes_;
  /// If the last event was a roll: whose it was, and its total.
  std::optional<std::pair<Index, int>> rolled_;
};

}  // namespace

Turn take_turn(std::span<const Event>& events) {
  std::size_t size = 1;
  while (size < events.size() && continues(events.front(), events[size])) {
    ++size;
  }
  const Turn turn = events.first(size);
  events = events.subspan(size);
  return turn;
}

bool has_dice(Turn turn) { return std::ranges::any_of(turn, is<event::Roll, event::Check>); }

bool is_named(const Scene& scene) { return scene.activity != nullptr || scene.feature != nullptr; }

Index actor_of(Turn turn) {
  const Event& first = turn.front();
  const bool in_step = first.scene.step != nullptr && !in_watch(first);
  return in_step ? first.scene.actor : first.who;
}

bool in_watch(const Event& event) {
  return event.scene.step != nullptr && event.scene.step->kind == Step::Kind::watch;
}

std::string turn_label(Turn turn, const Journal& journal, const Text& outcome) {
  std::string label = id_words(rule_of(turn.front().scene).id.text);
  if (const auto* began = std::get_if<event::Began>(&turn.front().what)) {
    const std::string& arguments = journal.texts[began->arguments];
    extend(label, " ", outcome.plain().starts_with(arguments + ",") ? "" : arguments);
  }
  return label;
}

Text format_turn(Turn turn, Index subject, const Journal& journal, const Wording& wording,
                 const char* separator) {
  TurnFormatter formatter(subject, journal, wording, separator);
  for (const Event& event : turn) {
    formatter.add(event);
  }
  return formatter.finish();
}

}  // namespace rest::report
