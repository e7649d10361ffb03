#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rest::platform {

struct FileStatus {
  std::size_t size = 0;
  /// Not a folder, link, pipe or device.
  bool regular = false;
  bool readable = false;
  bool writable = false;
};

/// Whether a change must survive a power cut by the time its call returns.
enum class Sync : std::uint8_t { now, later };

/// All that saving asks of a file system, so that tests can make each call fail. Failures throw
/// `std::filesystem::filesystem_error`, and may leave the call half done.
class Disk {
 public:
  using Path = std::filesystem::path;
  /// Held until it is destroyed or the process ends.
  using Lock = std::shared_ptr<void>;

  Disk() = default;
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  Disk(Disk&&) = delete;
  Disk& operator=(Disk&&) = delete;
  virtual ~Disk() = default;

  /// The absolute path, with links followed as far as they lead.
  [[nodiscard]] virtual Path resolve(const Path& path) = 0;
  /// Waits until nobody else holds the folder. Null if the file system has no locks.
  [[nodiscard]] virtual Lock lock(const Path& folder) = 0;
  /// Nothing if there is no such name. Does not follow a link.
  [[nodiscard]] virtual std::optional<FileStatus> status(const Path& file) = 0;
  /// Fewer than `count` bytes only at the end of the file.
  [[nodiscard]] virtual std::string read(const Path& file, std::size_t from, std::size_t count) = 0;

  /// Writes and syncs a new file, with the owner and permissions of `model` if that exists.
  virtual void create(const Path& file, std::string_view bytes, const Path& model) = 0;
  virtual void append(const Path& file, std::string_view bytes, Sync sync) = 0;
  virtual void truncate(const Path& file, std::size_t size, Sync sync) = 0;
  /// Replaces `to` in one step.
  virtual void rename(const Path& from, const Path& to) = 0;
  /// Does nothing if there is no such file.
  virtual void remove(const Path& file) = 0;
  /// Makes the names in a folder survive a power cut, where the file system can.
  virtual void sync_folder(const Path& folder) = 0;
};

[[nodiscard]] Disk& real_disk();

}  // namespace rest::platform
