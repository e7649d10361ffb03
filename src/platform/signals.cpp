#include "platform/signals.hpp"

#include <initializer_list>
#include <tuple>

namespace rest::platform {

SurvivableWrites::SurvivableWrites()
    : on_closed_pipe_(std::signal(SIGPIPE, SIG_IGN)),
      on_size_limit_(std::signal(SIGXFSZ, SIG_IGN)) {}

SurvivableWrites::~SurvivableWrites() {
  std::ignore = std::signal(SIGPIPE, on_closed_pipe_);
  std::ignore = std::signal(SIGXFSZ, on_size_limit_);
}

HeldSignals::HeldSignals() {
  sigset_t held{};
  sigemptyset(&held);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    sigaddset(&held, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace rest::platform
