#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace rest::platform {

/// Calls `work` on that many threads, this one included, and waits. 0 means one for each core.
template <class Work>
void on_threads(unsigned count, const Work& work) {
  count = count != 0 ? count : std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<void>> others;
  for (unsigned started = 1; started < count; ++started) {
    others.push_back(std::async(std::launch::async, [&] { work(); }));
  }
  work();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace rest::platform
