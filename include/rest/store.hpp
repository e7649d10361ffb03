#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rest/source.hpp"

namespace rest {

namespace platform {
class Disk;
}

/// What the history keeps about a save, beside the party as it was.
struct SaveNote {
  /// What was asked for: "rest camp Mara:watch".
  std::string command;
  /// The party's day afterwards.
  int day = 0;
  /// Without colour.
  std::string report;
};

/// A save that is in the history.
struct Save {
  /// From 1. The number of a save that is undone is used again.
  std::size_t number = 0;
  std::chrono::sys_seconds time;
  SaveNote note;
};

struct SaveLog {
  /// Oldest first, and without their reports.
  std::vector<Save> saves;
  /// Lines of the history that could not be understood.
  std::size_t damaged = 0;
};

/// The `Fault::invalid_file` for a party file that does not exist.
[[nodiscard]] Error missing_party(const std::filesystem::path& party);

/// A party file and its history, locked against every other `Store` in the same folder, in this
/// process or another. Keep one from reading to saving, but never while waiting for a person or a
/// pipe: make a new one afterwards, and `save` will notice if the file has changed meanwhile.
///
/// A call that throws has changed nothing. One that is cut short leaves the old party or the new,
/// and a history that agrees with it. A disk that fails throws `Fault::cannot_write`.
class Store {
 public:
  /// Waits for the lock. The file need not exist.
  explicit Store(const std::filesystem::path& party);
  Store(const std::filesystem::path& party, platform::Disk& disk);

  /// The party's bytes. Throws `Fault::invalid_file` if there are none to read.
  [[nodiscard]] Source read() const;

  /// Throws what `create` would if the name is taken or its folder is missing.
  void expect_absent() const;

  /// Writes a new party. Throws `Fault::cannot_write` if the name is taken.
  void create(std::string_view bytes);

  /// Replaces `before`, which must be what the file still holds, with `after`.
  void save(std::string_view before, std::string_view after, SaveNote note);

  /// Takes back the last save and gives it. Throws `Fault::refused` if there is none, or if the
  /// file is no longer as that save left it.
  Save undo();

  [[nodiscard]] SaveLog log() const;
  /// The save with this number, or the last.
  [[nodiscard]] std::optional<Save> find(std::optional<std::size_t> number = {}) const;

  /// What the user should know about calls that succeeded, such as that one cannot be undone.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Steps;

  /// Throws unless the file holds this and may be written; for nothing, unless it is absent.
  void expect(std::optional<std::string_view> contents) const;
  void replace(std::optional<std::string_view> before, std::string_view after, const Steps& steps);
  [[nodiscard]] std::filesystem::path temporary() const;

  platform::Disk* disk_;
  /// As the user gave it.
  std::string name_;
  /// With links followed.
  std::filesystem::path path_;
  /// Null if the folder does not exist.
  std::shared_ptr<void> lock_;
  std::vector<std::string> warnings_;
};

}  // namespace rest
