#include "report/unread.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "text/json_write.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::report {

void write_doubtful_keys(Page& page, const Party& party) {
  // A habit that runs through the whole party takes one line.
  struct Line {
    const Unread* first;
    Names owners;
  };
  std::vector<Line> lines;
  for (const Unread& key : party.unread) {
    const auto same = std::ranges::find_if(lines, [&](const Line& line) {
      return line.first->field == key.field && line.first->hint == key.hint &&
             line.first->who.empty() == key.who.empty();
    });
    if (same != lines.end()) {
      same->owners.emplace_back(key.who);
    } else if (!key.hint.empty()) {
      lines.push_back({&key, {key.who}});
    }
  }
  if (lines.empty()) {
    return;
  }
  page.gap();
  page.wrap(page.paint(Ink::wary, "Not read as meant?") +
            " What is your own can go under \"notes\".");
  for (const auto& [key, owners] : lines) {
    page.entry("", fmt::format("{}{}: {}", quote(key->field),
                               key->who.empty() ? "" : " of " + list_of(owners, "and"), key->hint));
  }
  page.gap();
}

void write_own_keys(Page& page, const Party& party) {
  Names fields;
  for (const Unread& key : party.unread) {
    if (key.hint.empty() && std::ranges::count(fields, key.field) == 0) {
      fields.emplace_back(key.field);
    }
  }
  if (!fields.empty()) {
    page.gap();
    page.wrap(fmt::format("Kept but not read: {}", list_of(fields, "and")));
  }
}

void append_unread_json(std::string& out, const Party& party) {
  const auto member = [](std::string_view key, const std::string& text) {
    return text.empty() ? "" : fmt::format(R"(,"{}":{})", key, json::string(text));
  };
  std::string entries;
  for (const Unread& key : party.unread) {
    extend(entries, ",",
           fmt::format(R"({{"field":{}{}{}}})", json::string(key.field), member("who", key.who),
                       member("hint", key.hint)));
  }
  if (!entries.empty()) {
    out += fmt::format(R"("unread":[{}],)", entries);
  }
}

}  // namespace rest::report
