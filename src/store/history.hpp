#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/disk.hpp"
#include "store/record.hpp"

namespace rest::store {

/// The records beside a party, read from the end of their file. Making one writes nothing.
///
/// The history and the party cannot change in one step. So while the party is being replaced, the
/// record of that is left *open*: it is the last line, and has no line end. An open record counts
/// unless the party is as the record before it says. Replacing the party thus decides for both
/// files, and there is nothing to repair after a crash.
class History {
 public:
  /// Gives the valid records, newest first.
  class Cursor {
   public:
    [[nodiscard]] std::optional<Record> previous();
    /// The next of them for the step with this number.
    [[nodiscard]] std::optional<Record> find(std::size_t number);
    /// How many lines could not be understood so far.
    [[nodiscard]] std::size_t damaged() const { return damaged_; }

   private:
    friend History;
    Cursor(const History& history, std::size_t end) : history_(&history), end_(end) {}

    const History* history_;
    /// Of the lines that are still to read.
    std::size_t end_;
    bool gave_unrecorded_ = false;
    std::size_t damaged_ = 0;
    /// Set only while the file's format is in doubt. A line of format 1 then ends the reading.
    bool stops_at_format_1_ = false;
    bool met_format_1_ = false;
  };

  /// `party` is what the party file holds. The caller must hold the lock.
  History(platform::Disk& disk, std::filesystem::path path, const Contents& party);

  /// It can be written, or made.
  [[nodiscard]] bool writable() const {
    return !status_ || (status_->readable && status_->writable);
  }
  /// The file's size, or 0 if there is none.
  [[nodiscard]] std::size_t file_size() const { return status_ ? status_->size : 0; }
  /// The file in the present format, if it is in an older one. This is then what is read.
  [[nodiscard]] const std::optional<std::string>& upgraded() const { return upgraded_; }

  /// Where the party is now. Null if there is neither a party nor a record.
  [[nodiscard]] const Record* current() const { return current_ ? &*current_ : nullptr; }
  [[nodiscard]] Cursor cursor() const;

  /// The bytes that count. Any beyond are torn, or an open record that does not count.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// What to write after those bytes so that this is the open record.
  [[nodiscard]] std::string open_record_text(const Record& record) const;

 private:
  [[nodiscard]] std::string read(std::size_t from, std::size_t count) const;
  /// Where the line that ends at `end` begins.
  [[nodiscard]] std::size_t line_start(std::size_t end) const;
  /// Empty for a line that is not ours, so that rubbish of any length costs no memory.
  [[nodiscard]] std::string line(std::size_t begin, std::size_t end) const;
  /// Finds the last record that counts. Gives false if the file must first be upgraded.
  bool read_end(const Contents& party);

  platform::Disk* disk_;
  std::filesystem::path path_;
  std::optional<platform::FileStatus> status_;
  std::optional<std::string> upgraded_;
  std::size_t size_ = 0;
  /// The last line that counts has no line end.
  bool left_open_ = false;
  /// The last line is cut short, and the party differs from the record before it.
  bool torn_ = false;
  std::optional<Record> current_;
  /// `current_` records a change made outside `rest`, and is not yet in the file.
  bool unrecorded_ = false;
};

}  // namespace rest::store
