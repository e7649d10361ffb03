#include "store/format_1.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "store/fields.hpp"

namespace rest::store {
namespace {

struct OldSave {
  /// It is no save: a new party took over the file's name.
  bool new_party = false;
  std::chrono::sys_seconds time;
  SaveNote note;
  std::string before;
  std::string fingerprint_after;
};

std::optional<OldSave> decode_old_save(std::string_view line) {
  enum Field : std::uint8_t { tag, number, time, day, command, report, before, after, count };
  const std::vector<std::string> fields = split_fields(line);
  if (fields.size() != count || fields[tag] != "rest-history-1") {
    return std::nullopt;
  }
  return OldSave{.new_party = fields[number] == "0",
                 .time = std::chrono::sys_seconds(
                     std::chrono::seconds(parse_digits<std::int64_t>(fields[time]))),
                 .note = {fields[command], parse_digits<int>(fields[day]), fields[report]},
                 .before = fields[before],
                 .fingerprint_after = fields[after]};
}

/// With the line ends that it has, or with either kind throughout.
bool has_fingerprint(const Contents& party, std::string_view wanted) {
  if (!party) {
    return false;
  }
  std::string with_lf;
  std::string with_crlf;
  for (const char byte : *party) {
    if (byte != '\r') {
      with_lf += byte;
      with_crlf.append(byte == '\n' ? "\r" : "") += byte;
    }
  }
  return fingerprint(*party) == wanted || fingerprint(with_lf) == wanted ||
         fingerprint(with_crlf) == wanted;
}

/// A save's outcome is known only from the next line, so its step is written one line late.
class Upgrader {
 public:
  void add(const OldSave& save) {
    if (save.new_party) {
      finish_step(std::nullopt);
    } else {
      finish_step(save.before);
      if (!last_ || !last_->holds(save.before)) {
        last_ = external_step(last(), save.before, !after_damage_);
        last_->step.time = save.time;
        write(encode(*last_));
      }
    }
    last_ = save.new_party ? next_step(last(), HistoryStep::Origin::found, {}, {})
                           : next_step(last(), HistoryStep::Origin::command, save.note, {});
    last_->step.time = save.time;
    awaited_ = save.fingerprint_after;
    after_damage_ = false;
  }

  void copy(std::string_view line) {
    std::optional<Record> record = decode(line);
    after_damage_ = !record;
    if (record && record->kind != Record::Kind::unknown) {
      finish_step(std::nullopt);
      last_ = std::move(record);
    }
    write(line);
  }

  std::string finish(const Contents& party) && {
    finish_step(party);
    return std::move(text_);
  }

 private:
  [[nodiscard]] const Record* last() const { return last_ ? &*last_ : nullptr; }

  void write(std::string_view line) { text_.append(line) += '\n'; }

  void finish_step(const Contents& next_seen) {
    if (last_ && awaited_) {
      last_->lost = !has_fingerprint(next_seen, *awaited_);
      last_->party = last_->lost ? std::nullopt : next_seen;
      write(encode(*last_));
      awaited_.reset();
    }
  }

  std::string text_;
  std::optional<Record> last_;
  /// The fingerprint of `last_`'s party, while that step is unwritten.
  std::optional<std::string> awaited_;
  bool after_damage_ = false;
};

}  // namespace

bool is_format_1(std::string_view line) { return decode_old_save(line).has_value(); }

std::string upgrade_format_1(std::string_view history, const Contents& party) {
  Upgrader upgrader;
  while (!history.empty()) {
    const std::string_view line = history.substr(0, history.find('\n'));
    const bool open = line.size() == history.size();
    history.remove_prefix(std::min(line.size() + 1, history.size()));
    if (const std::optional<OldSave> save = decode_old_save(line); !save) {
      upgrader.copy(line);
    } else if (!open || party.value_or("") != save->before ||
               has_fingerprint(party, save->fingerprint_after)) {
      upgrader.add(*save);
    }
  }
  return std::move(upgrader).finish(party);
}

}  // namespace rest::store
