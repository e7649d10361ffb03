#include "platform/clock.hpp"

#include <ctime>

namespace rest::platform {

std::string local_time(std::chrono::sys_seconds time) {
  const std::time_t seconds = time.time_since_epoch().count();
  std::tm parts{};
  ::localtime_r(&seconds, &parts);
  std::string text = "YYYY-MM-DD hh:mm ";
  text.resize(std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &parts));
  return text;
}

}  // namespace rest::platform
