#include "app/live_report.hpp"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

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
      return events.size() - (last != nullptr && last->place.part == Part::dice_left ? 1 : 0);
    }
  }
  return events.size();
}

}  // namespace

void LiveReport::catch_up(const Party& party, const Journal& journal,
                          std::string_view rolling_for) {
  Journal finished = journal;
  finished.events.resize(without_lead_in(journal.events, rolling_for));
  if (finished.events.size() <= events_shown_) {
    return;
  }
  if (const int today = finished.events.back().day; today > day_) {
    day_ = today;
    heading_.clear();
    console_->tell(fmt::format("\nDay {} of {}\n", today, plan_->request.days));
    events_shown_ =
        static_cast<std::size_t>(std::ranges::lower_bound(finished.events, today, {}, &Event::day) -
                                 finished.events.begin());
  }
  show(text_events(*plan_->rules, party, finished, events_shown_, console_->style));
  events_shown_ = finished.events.size();
}

/// Each piece comes with its heading, which is shown only when it is a new one.
void LiveReport::show(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(' ')) {
      console_->tell(fmt::format("{}\n", line));
    } else if (!line.empty() && line != heading_) {
      heading_ = line;
      console_->tell(fmt::format("{}\n", line));
    }
  }
}

}  // namespace rest::app
