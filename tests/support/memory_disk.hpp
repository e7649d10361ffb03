#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include "platform/disk.hpp"

namespace rest::test {

/// One folder in memory. It can fail or stop at any call, and lose what was not synced.
class MemoryDisk final : public platform::Disk {
 public:
  /// The call that throws, counted from 0. Each half of a write, and its sync, counts as one.
  std::optional<std::size_t> failing_call;
  /// Every later call fails too, and does nothing: the process is dead.
  bool stops = false;
  bool has_locks = true;
  std::size_t calls = 0;
  std::size_t bytes_moved = 0;

  void put(const Path& file, const std::string& bytes) {
    synced_names_[file] = names_[file] = std::make_shared<File>(File{bytes, bytes});
  }
  void erase(const Path& file) {
    names_.erase(file);
    synced_names_.erase(file);
  }
  [[nodiscard]] std::map<Path, std::string> files() const {
    std::map<Path, std::string> all;
    for (const auto& [name, file] : names_) {
      all[name] = file->bytes;
    }
    return all;
  }
  void lose_unsynced_names() { names_ = synced_names_; }
  void lose_unsynced_bytes() {
    for (const auto& [name, file] : names_) {
      file->bytes = file->synced;
    }
  }

  Path resolve(const Path& path) override {
    call();
    return "/" / path;
  }
  Lock lock(const Path& /*folder*/) override {
    call();
    return has_locks ? std::make_shared<int>() : nullptr;
  }
  std::optional<platform::FileStatus> status(const Path& file) override {
    call();
    if (names_.contains(file)) {
      return platform::FileStatus{names_[file]->bytes.size(), true, true, true};
    }
    return file == "/" ? std::optional(platform::FileStatus{}) : std::nullopt;
  }
  std::string read(const Path& file, std::size_t from, std::size_t count) override {
    call();
    bytes_moved += count;
    return names_.at(file)->bytes.substr(from, count);
  }
  void create(const Path& file, std::string_view bytes, const Path& /*model*/) override {
    call();
    if (!names_.emplace(file, std::make_shared<File>()).second) {
      fail(std::errc::file_exists);
    }
    append(file, bytes, platform::Sync::now);
  }
  void append(const Path& file, std::string_view bytes, platform::Sync sync) override {
    for (const auto half : {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
      call();
      names_.at(file)->bytes += half;
    }
    bytes_moved += bytes.size();
    finish(file, sync);
  }
  void truncate(const Path& file, std::size_t size, platform::Sync sync) override {
    call();
    names_.at(file)->bytes.resize(size);
    finish(file, sync);
  }
  void rename(const Path& from, const Path& to) override {
    call();
    names_[to] = names_.at(from);
    names_.erase(from);
  }
  void remove(const Path& file) override {
    call();
    names_.erase(file);
  }
  void sync_folder(const Path& /*folder*/) override {
    call();
    synced_names_ = names_;
  }

 private:
  struct File {
    std::string bytes;
    std::string synced;
  };

  [[noreturn]] static void fail(std::errc cause) {
    throw std::filesystem::filesystem_error("", std::make_error_code(cause));
  }
  void call() {
    const std::size_t number = calls++;
    if (failing_call && (stops ? number >= *failing_call : number == *failing_call)) {
      fail(std::errc::no_space_on_device);
    }
  }
  void finish(const Path& file, platform::Sync sync) {
    if (sync == platform::Sync::now) {
      call();
      names_.at(file)->synced = names_.at(file)->bytes;
    }
  }

  std::map<Path, std::shared_ptr<File>> names_;
  std::map<Path, std::shared_ptr<File>> synced_names_;
};

}  // namespace rest::test
