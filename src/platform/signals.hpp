#pragma once

#include <csignal>

namespace rest::platform {

/// While one exists, a write to a closed pipe or past the limit on a file's size fails without
/// ending the process.
class SurvivableWrites {
 public:
  SurvivableWrites();
  SurvivableWrites(const SurvivableWrites&) = delete;
  SurvivableWrites& operator=(const SurvivableWrites&) = delete;
  SurvivableWrites(SurvivableWrites&&) = delete;
  SurvivableWrites& operator=(SurvivableWrites&&) = delete;
  ~SurvivableWrites();

 private:
  void (*on_closed_pipe_)(int);
  void (*on_size_limit_)(int);
};

/// As `SurvivableWrites`, and also defers SIGHUP, SIGINT, SIGQUIT and SIGTERM until it is
/// destroyed.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  HeldSignals(HeldSignals&&) = delete;
  HeldSignals& operator=(HeldSignals&&) = delete;
  ~HeldSignals();

 private:
  SurvivableWrites survivable_;
  sigset_t before_{};
};

}  // namespace rest::platform
