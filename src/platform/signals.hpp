#pragma once

#include <csignal>

namespace rest::platform {

/// While one exists, Ctrl-C, a closed terminal and a request to end all wait their turn, and
/// a write past the limit on a file's size fails without ending the process.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  HeldSignals(HeldSignals&&) = delete;
  HeldSignals& operator=(HeldSignals&&) = delete;
  ~HeldSignals();

 private:
  void (*on_size_limit_)(int);
  sigset_t before_{};
};

}  // namespace rest::platform
