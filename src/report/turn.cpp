#include "report/turn.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "report/arithmetic.hpp"
#include "report/groups.hpp"
#include "text/overloaded.hpp"
#include "text/unicode.hpp"

namespace rest::report {
namespace {

template <class... Kinds>
bool is(const Event& event) {
  return (std::holds_alternative<Kinds>(event.what) || ...);
}

bool continues(const Event& first, const Event& next) {
  const bool in_watch = first.scene.step != nullptr && first.scene.step->kind == Step::Kind::watch;
  return next.day == first.day && next.scene.step == first.scene.step &&
         next.scene.activity == first.scene.activity && next.scene.actor == first.scene.actor &&
         !is<event::Began, event::Rota, event::Encounter, event::Roster>(next) &&
         !is<event::Rota, event::Encounter, event::Roster>(first) &&
         (next.who == first.who || (first.scene.step != nullptr && !in_watch)) &&
         (!in_watch || is<event::Roll>(first) == is<event::Roll>(next) || first.who != nobody);
}

/// Builds the words for a turn, one event at a time.
class Teller {
 public:
  Teller(Index subject, const Journal& journal, const Wording& wording, const Page& page)
      : subject_(subject), journal_(&journal), wording_(&wording), page_(&page) {}

  void add(const Event& told) {
    std::visit(
        Overloaded{
            [&](const event::Change& change) { add_change(change); },
            [&](const event::Roll& roll) { add_roll(told.who, roll); },
            [&](const event::Check& check) { say(told.who, arithmetic(*page_, *journal_, check)); },
            [&](const event::Note& note) { say(told.who, printable(journal_->texts[note.text])); },
            [&](const event::Skipped& skipped) { add_skip(told, skipped); },
            [&](const event::Rewrite& rewrite) {
              say(told.who, transition(journal_->rewritings[rewrite.rewriting]));
            },
            [](const auto& /*told elsewhere*/) {}},
        told.what);
  }

  std::string finish() {
    flush_changes();
    return std::move(text_);
  }

 private:
  void add_skip(const Event& told, const event::Skipped& skipped) {
    const std::string reason = printable(journal_->texts[skipped.reason]);
    say(told.who, told.scene.activity == nullptr
                      ? reason
                      : page_->paint(Ink::wary, "skipped") + ": " + reason);
  }

  void add_roll(Index who, const event::Roll& roll) {
    // The roll shows the hit die that was spent on it.
    std::erase_if(changes_, [&](const event::Change& change) {
      return change.place.part == Part::dice_left && change.place.owner == who &&
             change.from == change.to + 1;
    });
    say(who, arithmetic(*journal_, roll));
    rolled_ = {who, roll.total};
  }

  void add_change(const event::Change& change) {
    const auto rolled = std::exchange(rolled_, std::nullopt);
    const Index owner = change.place.owner;
    if (rolled && (owner == rolled->first || owner == nobody) &&
        change.place.part != Part::dice_left && change.place.part != Part::condition) {
      const bool in_full = change.to - change.from.value_or(0) == rolled->second;
      text_ += in_full ? " " + wording_->label(change.place) : ", " + wording_->difference(change);
      return;
    }
    // Things spent one at a time add up. Looking back only a little keeps this linear.
    constexpr int look_back = 8;
    for (event::Change& earlier : changes_ | std::views::reverse | std::views::take(look_back)) {
      if (earlier.place == change.place &&
          (earlier.to > earlier.from) == (change.to > change.from)) {
        earlier.to = change.to;
        return;
      }
    }
    changes_.push_back(change);
  }

  void flush_changes() {
    Groups<Company> alike;
    for (const event::Change& change : changes_) {
      alike[wording_->difference(change)].push_back(change.place.owner);
    }
    changes_.clear();
    std::string list;
    const Company* named = nullptr;
    for (const auto& [difference, company] : alike) {
      const bool again = named != nullptr && *named == company;
      extend(list, ", ", again ? difference : about(company, difference));
      named = &company;
    }
    append(list);
  }

  void say(Index who, const std::string& words) {
    flush_changes();
    rolled_.reset();
    append(about(std::span(&who, 1), words));
  }

  void append(std::string_view words) { extend(text_, text_.ends_with('.') ? " " : "; ", words); }

  [[nodiscard]] std::string about(std::span<const Index> company, const std::string& words) const {
    const bool plain = company.size() == 1 && (company[0] == subject_ || company[0] == nobody);
    return plain ? words : wording_->names(company) + " " + words;
  }

  Index subject_;
  const Journal* journal_;
  const Wording* wording_;
  const Page* page_;
  std::string text_;
  /// Those since the last words.
  std::vector<event::Change> changes_;
  /// Whose roll was told last, and its total, until something else is.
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

std::string outcome_of(Turn turn, Index subject, const Journal& journal, const Wording& wording,
                       const Page& page) {
  Teller teller(subject, journal, wording, page);
  for (const Event& event : turn) {
    teller.add(event);
  }
  return teller.finish();
}

}  // namespace rest::report
