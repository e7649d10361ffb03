#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/disk.hpp"
#include "rest/store.hpp"
#include "store/history.hpp"

namespace rest::store {

/// Holds a party's folder, and changes the party and its history so that they agree wherever that
/// is cut short. A failure of the disk passes through as `std::filesystem::filesystem_error`.
///
/// The temporary file is made only if it is absent, and both files are checked once it exists. So
/// where a file system has no locks, a second writer is turned away and overwrites nothing.
class PartyWriter {
 public:
  /// Waits for the lock.
  PartyWriter(const std::filesystem::path& party, platform::Disk& disk);

  /// A `Store` on this disk, which tests replace with one that fails.
  [[nodiscard]] static Store open_store(const std::filesystem::path& party, platform::Disk& disk);

  /// As the user gave it.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_folder() const { return has_folder_; }
  [[nodiscard]] std::filesystem::path history_path() const { return path_.string() + ".history"; }

  /// Throws `Fault::invalid_file` for what is too large or no ordinary file.
  [[nodiscard]] Contents read() const;
  [[nodiscard]] History history(const Contents& party) const {
    return {*disk_, history_path(), party};
  }

  /// Throws unless the file holds this and may be written.
  void expect(const Contents& party) const;

  /// Adds the record, and makes the party what it says. `history` must be writable.
  Receipt write(const Contents& before, const History& history, const Record& record);
  Receipt write_without_history(const Contents& before, const Contents& after);
  void take_back(const Receipt& receipt);

  void warn(std::string warning) { warnings_.push_back(std::move(warning)); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  /// What becomes of the history's open record, before and after the party is replaced.
  struct HistoryActions {
    std::function<void()> check = [] {};
    std::function<void()> open = [] {};
    std::function<void()> if_replaced = [] {};
    std::function<void()> if_failed = [] {};
  };

  [[nodiscard]] std::filesystem::path temporary() const;
  /// Writes the temporary file and calls `use`. If either fails, the file does not stay.
  void with_temporary(std::string_view bytes, const std::filesystem::path& model,
                      const std::function<void()>& use);
  void replace(const Contents& before, const Contents& after, const HistoryActions& actions);
  void expect_history_size(std::size_t least, std::size_t most) const;
  void close_record(std::size_t end);
  void cut_history(std::size_t size);

  platform::Disk* disk_;
  std::string name_;
  /// With links followed.
  std::filesystem::path path_;
  bool has_folder_ = false;
  /// Null if the file system has no locks.
  platform::Disk::Lock lock_;
  std::vector<std::string> warnings_;
};

}  // namespace rest::store
