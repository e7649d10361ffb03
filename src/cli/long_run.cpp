#include "cli/long_run.hpp"

#include <charconv>
#include <cstdio>
#include <memory>
#include <tuple>

#include <fmt/format.h>

#include "cli/prompt.hpp"
#include "platform/terminal.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds interval(250);
constexpr const char* wipe = "\r\x1b[K";

}  // namespace

Flag threads_flag(std::optional<std::string>& typed) {
  return {"--threads", "N", "How many threads to use. Default: one for each core.", &typed};
}

unsigned read_threads(const std::optional<std::string>& typed) {
  constexpr unsigned most = 256;
  return typed ? read_count("--threads", *typed, most) : 0;
}

unsigned read_count(std::string_view flag, std::string_view typed, unsigned most) {
  unsigned count = 0;
  const char* const end = std::to_address(typed.end());
  if (std::from_chars(std::to_address(typed.begin()), end, count).ptr != end || count < 1 ||
      count > most) {
    throw Error(Fault::usage, fmt::format("{} takes a whole number from 1 to {}, not {}", flag,
                                          most, quote(typed)));
  }
  return count;
}

Progress::Progress()
    : wanted_(platform::is_terminal(platform::Stream::error)), due_(Clock::now() + interval) {}

Progress::~Progress() {
  if (shown_) {
    std::ignore = std::fputs(wipe, stderr);
  }
}

void Progress::show(std::string_view text) {
  if (wanted_ && Clock::now() >= due_) {
    tell(fmt::format("{}{}", wipe, text));
    shown_ = true;
    due_ = Clock::now() + interval;
  }
}

}  // namespace rest::cli
