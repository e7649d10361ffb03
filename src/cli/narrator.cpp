#include "cli/narrator.hpp"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

#include "cli/prompt.hpp"

namespace rest::cli {

void Narrator::catch_up(const Party& party, const Journal& journal) {
  Journal finished = journal;
  // An activity that has only begun is told with its first result.
  if (!finished.events.empty() &&
      std::holds_alternative<event::Began>(finished.events.back().what)) {
    finished.events.pop_back();
  }
  if (finished.events.size() <= told_) {
    return;
  }
  if (const int today = finished.events.back().day; today > day_) {
    day_ = today;
    heading_.clear();
    tell(fmt::format("\nDay {} of this rest\n", today));
    told_ =
        static_cast<std::size_t>(std::ranges::lower_bound(finished.events, today, {}, &Event::day) -
                                 finished.events.begin());
  }
  show(text_events(*rules_, party, finished, told_, style_));
  told_ = finished.events.size();
}

/// Each piece comes with its heading, which is shown only when it is a new one.
void Narrator::show(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(' ')) {
      tell(fmt::format("{}\n", line));
    } else if (!line.empty() && line != heading_) {
      heading_ = line;
      tell(fmt::format("{}\n", line));
    }
  }
}

}  // namespace rest::cli
