#include "report/timeline.hpp"

#include <utility>

#include <fmt/format.h>

#include "report/gist.hpp"
#include "report/remarks.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

std::string title_of(const Event& event, std::string_view edits_title) {
  const Step* step = event.scene.step;
  if (step == nullptr) {
    return std::string(event.day == 0 ? edits_title : "Afterwards");
  }
  return step->title.empty() ? capitalized(id_words(step->id.text)) : std::string(step->title);
}

bool is_encounter_dice(Turn turn) { return in_watch(turn.front()) && actor_of(turn) == the_party; }

class Timeline {
 public:
  Timeline(Document& document, const Journal& journal, const Wording& wording, Detail detail)
      : document_(&document), journal_(&journal), wording_(&wording), detail_(detail) {}

  void add(Turn turn, std::string title) {
    const Event& first = turn.front();
    if (std::exchange(step_, first.scene.step) != first.scene.step) {
      flush();
    }
    title_ = std::move(title);
    if (const auto* rota = std::get_if<event::Rota>(&first.what)) {
      Text text;
      for (const Shift& shift : rota->shifts.of(journal_->shifts)) {
        extend(text, ", ",
               (shift.who ? wording_->name(*shift.who) : "unguarded") + " " + format_shift(shift));
      }
      add_row({"Watch, by hour", text});
    } else if (const auto* encounter = std::get_if<event::Encounter>(&first.what)) {
      add_row(encounter_row(*encounter, *journal_, *wording_));
    } else if (first.scene.step == nullptr && first.scene.activity == nullptr) {
      add_edits(turn);
    } else if (detail_ == Detail::verbose || (has_dice(turn) && !is_encounter_dice(turn)) ||
               !gist_of(turn, *journal_, *wording_).whole().empty()) {
      add_turn(turn);
    }
  }

  void flush() {
    for (const Event& note : std::exchange(notes_, {})) {
      add_edit(note);
    }
    for (Row& row : remarks_.take_rows(*wording_)) {
      write(std::move(row));
    }
  }

 private:
  void add_edits(Turn turn) {
    for (Turn rest = turn; !rest.empty(); rest = rest.subspan(1)) {
      if (const std::string growth = growth_of(rest); !growth.empty()) {
        remarks_.add(rest.front().who, growth);
        rest = rest.subspan(1);
      } else if (std::holds_alternative<event::Note>(rest.front().what)) {
        notes_.push_back(rest.front());
      } else {
        add_edit(rest.front());
      }
    }
  }

  /// "rage up to 4", if the first two edits raise a maximum and what is left of it alike.
  [[nodiscard]] std::string growth_of(Turn edits) const {
    const auto* const size = std::get_if<event::Change>(&edits.front().what);
    const auto* const left =
        edits.size() > 1 ? std::get_if<event::Change>(&edits[1].what) : nullptr;
    if (size == nullptr || left == nullptr || size->ref.owner != left->ref.owner ||
        size->ref.index != left->ref.index) {
      return "";
    }
    const std::pair fields(size->ref.field, left->ref.field);
    const int more = size->to - size->from.value_or(0);
    if ((fields != std::pair(Field::resource_max, Field::resource_left) &&
         fields != std::pair(Field::dice_max, Field::dice_left)) ||
        more <= 0 || more != left->to - left->from.value_or(0)) {
      return "";
    }
    const std::string label = wording_->label(left->ref);
    return more == size->to ? fmt::format("gains {} {}", more, label)
                            : fmt::format("{} up to {}", label, size->to);
  }

  void add_edit(const Event& edit) {
    const auto* change = std::get_if<event::Change>(&edit.what);
    if (const auto* roster = std::get_if<event::Roster>(&edit.what)) {
      remarks_.add({}, journal_->texts[roster->name] +
                           (roster->joins ? " joins the party." : " leaves the party."));
    } else if (change != nullptr && change->ref.field == Field::day) {
      // The days that a rest takes are in the report's title.
      remarks_.add({}, edit.day == 0 ? wording_->transition(*change) : "");
    } else if (change != nullptr) {
      remarks_.add(edit.who, wording_->transition(*change));
    } else if (detail_ == Detail::verbose ||
               prominence_of(edit, *wording_) != Prominence::verbose) {
      remarks_.add(subject(edit.who), format_turn({&edit, 1}, edit.who, *journal_, *wording_));
    }
  }

  void add_turn(Turn turn) {
    const Index actor = actor_of(turn);
    const Text outcome = format_turn(turn, actor, *journal_, *wording_);
    const std::string label = turn_label(turn, *journal_, outcome);
    if (has_dice(turn) && actor == the_party) {
      add_row({in_watch(turn.front()) ? "Encounter dice" : capitalized(label), outcome});
    } else if (has_dice(turn)) {
      add_row({wording_->name(actor) + ", " + label, outcome});
    } else if (is_named(turn.front().scene)) {
      remarks_.add(actor, outcome.empty() ? label : label + " (" + outcome + ")");
    } else {
      remarks_.add(subject(actor), outcome);
    }
  }

  static std::optional<Index> subject(Index who) {
    return who == the_party ? std::nullopt : std::optional(who);
  }

  void add_row(Row row) {
    flush();
    write(std::move(row));
  }

  void write(Row row) {
    if (std::exchange(heading_, title_) != title_) {
      document_->emplace_back(Heading{title_});
    }
    document_->emplace_back(std::move(row));
  }

  Document* document_;
  const Journal* journal_;
  const Wording* wording_;
  Detail detail_;
  /// The step in hand, its title, and what has been said in it since the last row.
  const Step* step_ = nullptr;
  std::string title_;
  Remarks remarks_;
  /// Notes about edits, which wait until the changes have been said.
  std::vector<Event> notes_;
  /// The last that was written.
  std::string heading_;
};

}  // namespace

std::string format_shift(const Shift& shift) {
  return fmt::format("{}-{}", format_time(shift.from), format_time(shift.to));
}

Row encounter_row(const event::Encounter& encounter, const Journal& journal,
                  const Wording& wording) {
  const auto surprised = encounter.surprised.of(journal.characters);
  std::string label = "Encounter";
  label += encounter.minute ? " at hour " + format_time(*encounter.minute) : "";
  label += encounter.watcher ? ", on " + wording.name(*encounter.watcher) + "'s watch" : "";
  const bool several = surprised.size() > 1 && !wording.is_everyone(surprised);
  return {{label, Role::bad},
          (surprised.empty() ? "nobody" : wording.names(surprised)) +
              (several ? " are surprised" : " is surprised")};
}

void add_timeline(Document& document, const Wording& wording, const Journal& journal,
                  std::span<const Event> events, Detail detail, std::string_view edits_title) {
  Timeline timeline(document, journal, wording, detail);
  while (!events.empty()) {
    const Turn turn = take_turn(events);
    timeline.add(turn, title_of(turn.front(), edits_title));
  }
  timeline.flush();
}

}  // namespace rest::report
