#include "platform/signals.hpp"

#include <initializer_list>
#include <tuple>

namespace rest::platform {

HeldSignals::HeldSignals() : on_size_limit_(std::signal(SIGXFSZ, SIG_IGN)) {
  sigset_t held{};
  sigemptyset(&held);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    sigaddset(&held, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() {
  std::ignore = std::signal(SIGXFSZ, on_size_limit_);
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace rest::platform
