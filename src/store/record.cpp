#include "store/record.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "store/fields.hpp"

namespace rest::store {
namespace {

constexpr std::string_view format_2_tag = "rest-history-2";
// In the order of its enumerators.
constexpr auto kind_names = std::to_array<std::string_view>({"step", "revisit"});

template <class Enum, std::size_t size>
Enum parse_enum(const std::array<std::string_view, size>& names, std::string_view name,
                Enum otherwise) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
}

void read_member(std::string_view name, std::string_view value, Record& record) {
  HistoryStep& step = record.step;
  if (name == "number") {
    step.number = parse_digits<std::size_t>(value);
  } else if (name == "newest") {
    record.newest = parse_digits<std::size_t>(value);
  } else if (name == "parent") {
    step.parent = parse_digits<std::size_t>(value);
  } else if (name == "time") {
    step.time = std::chrono::sys_seconds(std::chrono::seconds(parse_digits<std::int64_t>(value)));
  } else if (name == "origin") {
    step.origin = parse_enum(origin_names, value, HistoryStep::Origin::found);
  } else if (name == "day") {
    step.note.day = parse_digits<int>(value);
  } else if (name == "command") {
    step.note.command = value;
  } else if (name == "report") {
    step.note.report = value;
  } else if (name == "verbose") {
    step.note.verbose_report = value;
  } else if (name == "note") {
    step.note.text = value;
  } else if (name == "lost") {
    record.lost = true;
  } else if (name == "party") {
    record.party = value;
  }
}

}  // namespace

bool same_text(const Contents& one, const Contents& other) {
  const auto without_returns = [](std::string text) {
    std::erase(text, '\r');
    return text;
  };
  return one == other || (one && other && without_returns(*one) == without_returns(*other));
}

Record next_step(const Record* last, HistoryStep::Origin origin, SaveNote note, Contents party) {
  const std::size_t number = last != nullptr ? last->newest + 1 : 0;
  return {
      .step = {.number = number,
               .parent = last != nullptr ? std::optional(last->step.number) : std::nullopt,
               .time = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
               .origin = origin,
               .note = std::move(note)},
      .newest = number,
      .party = std::move(party)};
}

Record external_step(const Record* last, Contents party, bool certain) {
  HistoryStep::Origin origin = HistoryStep::Origin::found;
  if (!party) {
    origin = HistoryStep::Origin::deleted;
  } else if (party->empty()) {
    origin = HistoryStep::Origin::emptied;
  } else if (last != nullptr && certain) {
    origin = HistoryStep::Origin::edited;
  }
  return next_step(last, origin, {}, std::move(party));
}

std::string encode(const Record& record) {
  const HistoryStep& step = record.step;
  std::vector fields{std::string(format_2_tag),
                     std::string(kind_names.at(static_cast<std::size_t>(record.kind)))};
  const auto add = [&](std::string_view name, const auto& value) {
    fields.push_back(fmt::format("{}={}", name, value));
  };
  const auto add_if_any = [&](std::string_view name, const auto& value) {
    if (value) {
      add(name, *value);
    }
  };
  add("number", step.number);
  add("newest", record.newest);
  add_if_any("parent", step.parent);
  add("time", step.time.time_since_epoch().count());
  add("origin", origin_names.at(static_cast<std::size_t>(step.origin)));
  add_if_any("day", step.note.day);
  add("command", step.note.command);
  add("report", step.note.report);
  if (!step.note.verbose_report.empty()) {
    add("verbose", step.note.verbose_report);
  }
  if (!step.note.text.empty()) {
    add("note", step.note.text);
  }
  if (record.lost) {
    add("lost", "yes");
  }
  add_if_any("party", record.party);
  return join_fields(fields);
}

std::optional<Record> decode(std::string_view line) {
  const std::vector<std::string> fields = split_fields(line);
  if (fields.size() < 2 || fields.front() != format_2_tag) {
    return std::nullopt;
  }
  Record record{.kind = parse_enum(kind_names, fields[1], Record::Kind::unknown)};
  for (std::size_t index = 2; index < fields.size(); ++index) {
    const std::string_view member = fields[index];
    if (const std::size_t equals = member.find('='); equals != std::string_view::npos) {
      read_member(member.substr(0, equals), member.substr(equals + 1), record);
    }
  }
  return record;
}

}  // namespace rest::store
