#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace rest {

/// Why a call failed. The values are the command's exit codes.
enum class Fault : std::uint8_t { refused = 1, usage = 2, invalid_file = 3, cannot_write = 4 };

/// The one exception that the library throws. Its message is for the user, and safe to print.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const noexcept { return fault_; }

 private:
  Fault fault_;
};

}  // namespace rest
