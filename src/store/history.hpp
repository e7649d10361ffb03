#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

#include "platform/disk.hpp"
#include "store/record.hpp"

namespace rest::store {

/// The file of records beside a party: a stack, read and written at its end.
///
/// The history and the party cannot change in one step. So while the party is being replaced, by
/// a save or by its undoing, that save's record is left *open*: it is the last line, and has no
/// line end. An open record counts unless the party is as it was before that save. Replacing the
/// party thus decides for both files, and there is nothing to repair after a crash.
class History {
 public:
  /// `party_now` is what the party file holds. The caller must hold the lock.
  History(platform::Disk& disk, std::filesystem::path party, std::string_view party_now);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool exists() const { return facts_.has_value(); }
  /// It can be written, or made.
  [[nodiscard]] bool writable() const { return !facts_ || (facts_->readable && facts_->writable); }

  /// The newest save that counts, then at each call the one before.
  [[nodiscard]] std::optional<Record> previous();
  /// How many lines `previous` has passed over.
  [[nodiscard]] std::size_t damaged() const { return damaged_; }

  /// Adds an open record.
  void open_new(const Record& record);
  /// Opens the record that `previous` last gave, and forgets any after it.
  void open_previous();
  /// Closes the open record, so that it counts whatever becomes of the party.
  void keep();
  /// Removes the open record.
  void drop();

 private:
  struct Line {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] Line line_ending_at(std::size_t end) const;
  [[nodiscard]] std::optional<Record> record_in(Line line) const;

  platform::Disk* disk_;
  std::filesystem::path party_;
  std::filesystem::path path_;
  std::optional<platform::FileFacts> facts_;
  /// The bytes that count. Any beyond are torn, or an open record that does not count.
  std::size_t size_ = 0;
  /// The last line that counts has no line end.
  bool left_open_ = false;
  /// What `previous` last read, or the record that was opened.
  Line line_;
  std::size_t damaged_ = 0;
};

}  // namespace rest::store
