#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/document.hpp"
#include "report/grouped_rows.hpp"
#include "report/turn.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// Columns of the party's table, each as a part and its index.
using TableColumns = std::set<std::pair<Field, Index>>;

/// The tracks, hit dice and temporary hit points that only one step changed.
[[nodiscard]] TableColumns fully_shown_by_table(std::span<const Event> events);

/// Makes rows of the turns under one heading.
class TurnRows {
 public:
  /// Changes to what is `in_table` are shown only where a heading would have nothing else.
  TurnRows(const Journal& journal, const Wording& wording, TableColumns in_table = {})
      : journal_(&journal), wording_(&wording), in_table_(std::move(in_table)), rows_(wording) {}

  void add(Turn turn);
  /// Writes the rows so far, if there are any, and starts afresh.
  void write(Document& document, std::string heading);

 private:
  void add_edits(Turn turn);
  void add_activity(Turn turn);
  void add_step(Turn turn);
  void add_figure(const event::Change& change);
  void add_watch(Turn turn);
  void add_rota(const event::Rota& rota);
  void add_encounter(const event::Encounter& encounter);
  void flush_encounter_dice();
  [[nodiscard]] Text outcome(Turn turn, Index subject) const;

  const Journal* journal_;
  const Wording* wording_;
  TableColumns in_table_;
  GroupedRows rows_;
  /// Those since the last row, which share one.
  std::vector<Face> encounter_dice_;
};

/// The events in order, under the titles of their steps. `edits_title` heads those before any step.
void add_timeline(Document& document, const Wording& wording, const Journal& journal,
                  std::span<const Event> events, TableColumns in_table = {},
                  std::string_view edits_title = "Beforehand");

}  // namespace rest::report
