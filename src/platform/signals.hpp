#pragma once

#include <csignal>

namespace rest::platform {

/// While one exists, Ctrl-C, a closed terminal and a request to end all wait their turn.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  HeldSignals(HeldSignals&&) = delete;
  HeldSignals& operator=(HeldSignals&&) = delete;
  ~HeldSignals();

 private:
  sigset_t before_{};
};

}  // namespace rest::platform
