#pragma once

#include <chrono>
#include <string_view>
#include <system_error>

#include "rest/app.hpp"

/// The standard streams. Questions and messages go to standard error, so that standard output holds
/// only results.
namespace rest::cli {

/// Writes to standard output. Throws `output_error` if that fails.
void print(std::string_view text);
[[nodiscard]] Error output_error(std::error_code cause);

/// Writes to standard error.
void tell(std::string_view text);
/// The same, as a line that begins "rest: ".
void warn(std::string_view message);

/// Colour and width for standard output: none and 80 unless it is a terminal.
[[nodiscard]] Style output_style(Format format = Format::terminal);

[[nodiscard]] Console standard_console(Format format = Format::terminal);

/// A line on standard error, if that is a terminal and the run is slow. It is erased at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(std::string_view text);

 private:
  std::chrono::steady_clock::time_point updated_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace rest::cli
