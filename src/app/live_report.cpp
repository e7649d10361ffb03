#include "app/live_report.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "report/timeline.hpp"

namespace rest::app {
namespace {

/// The number of events before those that lead up to the coming roll, which are shown with it.
std::size_t without_lead_in(const std::vector<Event>& events, std::string_view rolling_for) {
  std::size_t size = events.size();
  while (size > 0 && step_name(events[size - 1]) == rolling_for) {
    const auto& what = events[--size].what;
    if (std::holds_alternative<event::Began>(what)) {
      return size;
    }
    if (!std::holds_alternative<event::Change>(what)) {
      const auto* const last = std::get_if<event::Change>(&events.back().what);
      return events.size() - (last != nullptr && last->ref.field == Field::dice_left ? 1 : 0);
    }
  }
  return events.size();
}

}  // namespace

void LiveReport::catch_up(const Plan& plan, const Party& party, const Journal& journal,
                          std::string_view rolling_for) {
  Journal finished = journal;
  finished.events.resize(without_lead_in(journal.events, rolling_for));
  if (finished.events.empty()) {
    return;
  }
  if (const int today = finished.events.back().day; today > day_) {
    day_ = today;
    heading_.clear();
    dialogue_->tell(fmt::format("\nDay {} of {}\n", today, plan.request.days));
    events_shown_ =
        static_cast<std::size_t>(std::ranges::lower_bound(finished.events, today, {}, &Event::day) -
                                 finished.events.begin());
  }
  // The edits may yet be added to, so they are left to the report.
  events_shown_ = std::max(events_shown_, plan.prologue.events.size());
  for (std::size_t index = events_shown_; !everything_ && index < finished.events.size(); ++index) {
    if (std::holds_alternative<event::Encounter>(finished.events[index].what)) {
      events_shown_ = index;
    }
  }
  if (finished.events.size() <= events_shown_) {
    return;
  }
  report::Document document;
  add_timeline(document, {*plan.rules, party, plan.members.size()}, finished,
               std::span(finished.events).subspan(events_shown_), Detail::usual);
  events_shown_ = finished.events.size();
  // A piece that goes on under the last heading does not repeat it.
  report::Document unseen;
  for (const report::Element& element : document) {
    const auto* const heading = std::get_if<report::Heading>(&element);
    if (heading == nullptr || std::exchange(heading_, heading->text) != heading->text) {
      unseen.push_back(element);
    }
  }
  dialogue_->tell(render_terminal(unseen, dialogue_->style()));
}

}  // namespace rest::app
