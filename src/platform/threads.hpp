#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace rest::platform {

/// 0 asks for one on each core.
[[nodiscard]] inline unsigned thread_count(unsigned asked) {
  return asked != 0 ? asked : std::max(1U, std::thread::hardware_concurrency());
}

/// Calls `work` on `thread_count(count)` threads, this one included, and waits.
template <class Work>
void on_threads(unsigned count, const Work& work) {
  std::vector<std::future<void>> others;
  for (unsigned started = 1; started < thread_count(count); ++started) {
    others.push_back(std::async(std::launch::async, [&] { work(); }));
  }
  work();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace rest::platform
