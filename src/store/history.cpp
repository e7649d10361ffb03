#include "store/history.hpp"

#include <algorithm>
#include <utility>

#include "store/fields.hpp"
#include "store/format_1.hpp"

namespace rest::store {

std::optional<Record> History::Cursor::previous() {
  if (history_->unrecorded_ && !std::exchange(gave_unrecorded_, true)) {
    return history_->current_;
  }
  while (end_ > 0) {
    const std::size_t line_end = history_->left_open_ && end_ == history_->size_ ? end_ : end_ - 1;
    end_ = history_->line_start(line_end);
    const std::string line = history_->line(end_, line_end);
    if (std::optional<Record> record = decode(line); !record) {
      ++damaged_;
      if (stops_at_format_1_ && is_format_1(line)) {
        met_format_1_ = true;
        break;
      }
    } else if (record->kind != Record::Kind::unknown) {
      return record;
    }
  }
  return std::nullopt;
}

std::optional<Record> History::Cursor::find(std::size_t number) {
  std::optional<Record> record = previous();
  while (record && record->step.number != number) {
    record = previous();
  }
  return record;
}

History::History(platform::Disk& disk, std::filesystem::path path, const Contents& party)
    : disk_(&disk),
      path_(std::move(path)),
      status_(disk.status(path_)),
      size_(status_ && status_->readable ? status_->size : 0) {
  if (!read_end(party)) {
    upgraded_ = upgrade_format_1(read(0, file_size()), party);
    size_ = upgraded_->size();
    read_end(party);
  }
}

bool History::read_end(const Contents& party) {
  const std::size_t closed = line_start(size_);
  const std::string unended = line(closed, size_);
  Cursor behind(*this, closed);
  behind.stops_at_format_1_ = true;
  std::optional<Record> last = behind.previous();
  if (behind.met_format_1_ || is_format_1(unended)) {
    return false;
  }
  const bool as_recorded = last ? last->holds(party) : !party;
  std::optional<Record> open = decode(unended);
  if (open && open->kind != Record::Kind::unknown) {
    left_open_ = !as_recorded || open->holds(party);
    if (left_open_) {
      last = std::move(open);
      behind.damaged_ = 0;
    }
  } else if (closed < size_) {
    // A write that was cut short leaves the beginning of one line. Anything else is kept.
    const bool cut_short = !open && !unended.empty() && unended.find('\r') == std::string::npos;
    left_open_ = !cut_short;
    torn_ = cut_short && !as_recorded;
  }
  const bool certain = behind.damaged_ == 0 && !torn_;
  size_ = left_open_ ? size_ : closed;

  current_ = std::move(last);
  if (current_ ? !current_->holds(party) : party.has_value()) {
    current_ = external_step(current(), party, certain);
    unrecorded_ = true;
  } else if (current_ && current_->party != party) {
    // New line ends are no step, but `undo` gives back the very bytes.
    current_->kind = Record::Kind::revisit;
    current_->step.note.report.clear();
    current_->party = party;
    unrecorded_ = true;
  }
  return true;
}

History::Cursor History::cursor() const {
  Cursor cursor(*this, size_);
  cursor.damaged_ = torn_ ? 1 : 0;
  return cursor;
}

std::string History::open_record_text(const Record& record) const {
  std::string text = left_open_ ? "\n" : "";
  if (unrecorded_ && current_) {
    text += encode(*current_) + "\n";
  }
  return text + encode(record);
}

std::string History::read(std::size_t from, std::size_t count) const {
  return upgraded_ ? upgraded_->substr(from, count) : disk_->read(path_, from, count);
}

std::size_t History::line_start(std::size_t end) const {
  constexpr std::size_t stride = 16'384;
  for (std::size_t to = end; to > 0;) {
    const std::size_t from = to - std::min(to, stride);
    if (const std::size_t found = read(from, to - from).rfind('\n'); found != std::string::npos) {
      return from + found + 1;
    }
    to = from;
  }
  return 0;
}

std::string History::line(std::size_t begin, std::size_t end) const {
  const std::size_t size = end - begin;
  const bool ours =
      size > 0 && line_prefix.starts_with(read(begin, std::min(size, line_prefix.size())));
  return ours ? read(begin, size) : "";
}

}  // namespace rest::store
