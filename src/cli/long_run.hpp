#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"

/// What the commands that may run for long have in common.
namespace rest::cli {

[[nodiscard]] Flag threads_flag(std::optional<std::string>& typed);
/// 0, for one on each core, if the flag was not given.
[[nodiscard]] unsigned read_threads(const std::optional<std::string>& typed);

/// The value of a flag that takes a whole number from 1 to `most`.
[[nodiscard]] unsigned read_count(std::string_view flag, std::string_view typed, unsigned most);

/// A line on standard error, if that is a terminal and the run is slow. It is wiped at the end.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  Progress(Progress&&) = delete;
  Progress& operator=(Progress&&) = delete;
  ~Progress();

  void show(std::string_view text);

 private:
  bool wanted_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace rest::cli
