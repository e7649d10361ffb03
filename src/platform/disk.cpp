#include "platform/disk.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <initializer_list>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace rest::platform {
namespace {

using Path = Disk::Path;
using Status = struct stat;

template <class Result>
Result checked(Result result, const Path& path) {
  if (result < 0) {
    const std::error_code cause(errno, std::generic_category());
    throw std::filesystem::filesystem_error("", path, cause);
  }
  return result;
}

/// Gives false if the call failed because the file system lacks the feature, as network and FAT
/// drives may. Some say so with one of `other_codes`. Any other failure throws.
bool supported(int result, const Path& path, std::initializer_list<int> other_codes = {}) {
  const auto is_cause = [](int code) { return code == errno; };
  if (result < 0 &&
      (std::ranges::any_of(std::array{EINVAL, ENOSYS, ENOTSUP, EOPNOTSUPP}, is_cause) ||
       std::ranges::any_of(other_codes, is_cause))) {
    return false;
  }
  return checked(result, path) == 0;
}

std::optional<Status> link_status(const Path& path) {
  Status status{};
  const int result = ::lstat(path.c_str(), &status);
  if (result < 0 && errno == ENOENT) {
    return std::nullopt;
  }
  checked(result, path);
  return status;
}

bool can_access(int use, const Path& path) {
  const int result = ::access(path.c_str(), use);
  if (result < 0 && (errno == EACCES || errno == EPERM || errno == EROFS)) {
    return false;
  }
  return checked(result, path) == 0;
}

class OpenFile {
 public:
  OpenFile(Path path, int flags, mode_t mode = 0)
      : path_(std::move(path)),
        descriptor_(checked(::open(path_.c_str(), flags | O_CLOEXEC | O_NOFOLLOW, mode), path_)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  OpenFile(OpenFile&&) = delete;
  OpenFile& operator=(OpenFile&&) = delete;
  ~OpenFile() { ::close(descriptor_); }

  /// NFS gives EBADF, since a folder cannot be opened for writing.
  [[nodiscard]] bool lock() const {
    return supported(::flock(descriptor_, LOCK_EX), path_, {ENOLCK, EBADF});
  }

  [[nodiscard]] std::string read(std::size_t from, std::size_t count) const {
    std::string bytes(count, '\0');
    std::size_t done = 0;
    for (ssize_t got = 1; got > 0 && done < count; done += static_cast<std::size_t>(got)) {
      got = checked(
          ::pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(from + done)), path_);
    }
    bytes.resize(done);
    return bytes;
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = checked(::write(descriptor_, bytes.data(), bytes.size()), path_);
      bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  void truncate(std::size_t size) const {
    checked(::ftruncate(descriptor_, static_cast<off_t>(size)), path_);
  }

  void sync(Sync when) const {
    if (when == Sync::now) {
      supported(::fsync(descriptor_), path_);
    }
  }

  void copy_ownership(const Status& model) const {
    // Only root may give a file away, but anyone may keep it in a group that they belong to.
    for (const uid_t owner : {model.st_uid, static_cast<uid_t>(-1)}) {
      if (::fchown(descriptor_, owner, model.st_gid) == 0) {
        break;
      }
    }
    constexpr mode_t permissions = 07777;
    supported(::fchmod(descriptor_, model.st_mode & permissions), path_, {EPERM, EACCES});
  }

 private:
  Path path_;
  int descriptor_;
};

class RealDisk final : public Disk {
 public:
  Path resolve(const Path& path) override {
    const Path resolved = weakly_canonical(absolute(path));
    // That stops at a link to a deleted file, whose history is beside where it was.
    const std::optional<Status> found = link_status(resolved);
    return found && S_ISLNK(found->st_mode)
               ? resolve(resolved.parent_path() / read_symlink(resolved))
               : resolved;
  }

  Lock lock(const Path& folder) override {
    auto opened = std::make_shared<OpenFile>(folder, O_RDONLY | O_DIRECTORY);
    return opened->lock() ? opened : nullptr;
  }

  std::optional<FileStatus> status(const Path& file) override {
    const std::optional<Status> found = link_status(file);
    if (!found) {
      return std::nullopt;
    }
    const bool regular = S_ISREG(found->st_mode);
    return FileStatus{.size = static_cast<std::size_t>(found->st_size),
                      .regular = regular,
                      .readable = regular && can_access(R_OK, file),
                      .writable = regular && can_access(W_OK, file)};
  }

  std::string read(const Path& file, std::size_t from, std::size_t count) override {
    return OpenFile(file, O_RDONLY).read(from, count);
  }

  void create(const Path& file, std::string_view bytes, const Path& model) override {
    constexpr mode_t owner_only = 0600;
    constexpr mode_t as_umask_allows = 0666;
    const std::optional<Status> found = link_status(model);
    const OpenFile opened(file, O_WRONLY | O_CREAT | O_EXCL, found ? owner_only : as_umask_allows);
    if (found) {
      opened.copy_ownership(*found);
    }
    opened.write(bytes);
    opened.sync(Sync::now);
  }

  void append(const Path& file, std::string_view bytes, Sync sync) override {
    const OpenFile opened(file, O_WRONLY | O_APPEND);
    opened.write(bytes);
    opened.sync(sync);
  }

  void truncate(const Path& file, std::size_t size, Sync sync) override {
    const OpenFile opened(file, O_WRONLY);
    opened.truncate(size);
    opened.sync(sync);
  }

  void rename(const Path& from, const Path& to) override { std::filesystem::rename(from, to); }

  void remove(const Path& file) override { std::filesystem::remove(file); }

  void sync_folder(const Path& folder) override {
    OpenFile(folder, O_RDONLY | O_DIRECTORY).sync(Sync::now);
  }
};

}  // namespace

Disk& real_disk() {
  static RealDisk disk;
  return disk;
}

}  // namespace rest::platform
