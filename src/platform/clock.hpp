#pragma once

#include <chrono>
#include <string>

namespace rest::platform {

/// "2027-01-02 21:40", in the user's time zone.
[[nodiscard]] std::string local_time(std::chrono::sys_seconds time);

}  // namespace rest::platform
