#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "rest/command_line.hpp"

namespace rest {

/// Why a call failed. The values are the command's exit codes.
enum class Fault : std::uint8_t { refused = 1, usage = 2, invalid_file = 3, cannot_write = 4 };

struct FilePosition {
  /// As the caller named it.
  std::string file;
  /// Both count from 1, the column in characters. They are 0 if the whole file is meant.
  std::size_t line = 0;
  std::size_t column = 0;
};

/// A command that would put an error right. The front end says which party it is for.
struct Remedy {
  /// Introduces the command: "To add it".
  std::string purpose;
  CommandLine command;
};

/// The one exception that the library throws. Its message is for the user, and safe to print. It
/// includes the position but not the remedy.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const noexcept { return fault_; }
  /// Null if no file is to blame. Of several mistakes, the first.
  [[nodiscard]] const FilePosition* position() const noexcept { return position_.get(); }
  /// Null if there is none.
  [[nodiscard]] const Remedy* remedy() const noexcept { return remedy_.get(); }

  [[nodiscard]] Error at(FilePosition position) const {
    Error error = *this;
    error.position_ = std::make_shared<const FilePosition>(std::move(position));
    return error;
  }
  [[nodiscard]] Error with_remedy(std::string purpose, CommandLine command) const {
    Error error = *this;
    error.remedy_ = std::make_shared<const Remedy>(Remedy{std::move(purpose), std::move(command)});
    return error;
  }
  /// The same position and remedy, under another fault and message.
  [[nodiscard]] Error restated(Fault fault, const std::string& message) const {
    Error error(fault, message);
    error.position_ = position_;
    error.remedy_ = remedy_;
    return error;
  }

 private:
  Fault fault_;
  // Shared, so that copying an exception cannot throw.
  std::shared_ptr<const FilePosition> position_;
  std::shared_ptr<const Remedy> remedy_;
};

/// The message and then, on a line of its own, any remedy.
[[nodiscard]] std::string format_error(const Error& error, const CommandTarget& target = {});

}  // namespace rest
