#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/page.hpp"
#include "report/section.hpp"
#include "report/turn.hpp"
#include "report/wording.hpp"
#include "rest/events.hpp"

namespace rest::report {

/// Kinds of number, as a part and its index, whose whole story the report's table tells.
using Tabled = std::set<std::pair<Part, Index>>;

/// The tracks, hit dice and temporary hit points that only one step changed.
[[nodiscard]] Tabled told_by_table(std::span<const Event> events);

/// Turns that are told under one heading.
class Chapter {
 public:
  Chapter(const Journal& journal, const Wording& wording, Page& page, Tabled tabled = {})
      : journal_(&journal),
        wording_(&wording),
        page_(&page),
        tabled_(std::move(tabled)),
        section_(wording) {}

  void add(Turn turn);
  /// Writes what has been added, if that says anything, and starts afresh.
  void write(std::string_view title);

 private:
  void add_edits(Turn turn);
  void add_activity(Turn turn);
  void add_step(Turn turn);
  void add_figure(const event::Change& change);
  void add_watch(Turn turn);
  void add_rota(const event::Rota& rota);
  void add_encounter(const event::Encounter& encounter);
  void flush_encounter_dice();
  [[nodiscard]] std::string outcome(Turn turn, Index subject) const;

  const Journal* journal_;
  const Wording* wording_;
  Page* page_;
  Tabled tabled_;
  Section section_;
  /// Those since the last line, to be told in one.
  std::vector<Face> encounter_dice_;
};

/// Tells events in order, under the titles of their steps. `edits_title` heads those before any.
void write_story(Page& page, const Wording& wording, const Journal& journal,
                 std::span<const Event> events, std::string_view edits_title, Tabled tabled = {});

}  // namespace rest::report
