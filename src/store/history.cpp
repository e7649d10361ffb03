#include "store/history.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace rest::store {

using platform::Sync;

History::History(platform::Disk& disk, std::filesystem::path party, std::string_view party_now)
    : disk_(&disk),
      party_(std::move(party)),
      path_(party_.string() + ".history"),
      facts_(disk.facts(path_)) {
  if (!facts_ || !facts_->readable) {
    return;
  }
  const Line unended = line_ending_at(facts_->size);
  const std::optional<Record> open = record_in(unended);
  left_open_ = open && (open->before != party_now || open->after == fingerprint(party_now));
  size_ = left_open_ ? unended.end : unended.begin;
  // Where the next line would begin.
  line_.begin = left_open_ ? size_ + 1 : size_;
}

History::Line History::line_ending_at(std::size_t end) const {
  constexpr std::size_t stride = 16'384;
  for (std::size_t to = end; to > 0;) {
    const std::size_t from = to - std::min(to, stride);
    if (const std::size_t found = disk_->read(path_, from, to - from).rfind('\n');
        found != std::string::npos) {
      return {.begin = from + found + 1, .end = end};
    }
    to = from;
  }
  return {.begin = 0, .end = end};
}

std::optional<Record> History::record_in(Line line) const {
  // The tag is read first, so that rubbish of any length costs no memory.
  const std::size_t size = line.end - line.begin;
  if (size < record_tag.size() || disk_->read(path_, line.begin, record_tag.size()) != record_tag) {
    return std::nullopt;
  }
  return decode(disk_->read(path_, line.begin, size));
}

std::optional<Record> History::previous() {
  while (line_.begin > 0) {
    line_ = line_ending_at(line_.begin - 1);
    std::optional<Record> record = record_in(line_);
    if (!record) {
      ++damaged_;
    } else if (record->save.number == 0) {
      line_ = {};
    } else {
      return record;
    }
  }
  return std::nullopt;
}

void History::open_new(const Record& record) {
  const std::string text = (left_open_ ? "\n" : "") + encode(record);
  line_ = {.begin = size_, .end = size_ + text.size()};
  if (!facts_) {
    disk_->create(path_, text, party_);
    disk_->sync_folder(path_.parent_path());
    return;
  }
  if (size_ < facts_->size) {
    disk_->truncate(path_, size_, Sync::now);
  }
  disk_->append(path_, text, Sync::now);
}

void History::open_previous() { disk_->truncate(path_, line_.end, Sync::now); }

void History::keep() {
  if (const auto now = disk_->facts(path_); now && now->size == line_.end) {
    disk_->append(path_, "\n", Sync::later);
  }
}

void History::drop() {
  if (line_.begin == 0) {
    disk_->remove(path_);
  } else {
    disk_->truncate(path_, line_.begin, Sync::later);
  }
}

}  // namespace rest::store
