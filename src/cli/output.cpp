#include "cli/output.hpp"

#include <algorithm>
#include <cstdlib>

#include "platform/terminal.hpp"
#include "rest/error.hpp"

namespace rest::cli {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

}  // namespace

Error output_error(std::error_code cause) {
  return {Fault::cannot_write, "cannot write to standard output: " + cause.message()};
}

void print(std::string_view text) {
  if (const std::error_code cause = platform::write_all(platform::Stream::output, text)) {
    throw output_error(cause);
  }
}

void print_or_take_back(std::string_view text, const Receipt& change) {
  announce_or_take_back(change, [&] { print(text); });
}

Style output_style() {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t widest = 100;
  Style style;
  if (platform::is_terminal(platform::Stream::output)) {
    style.colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    style.width = std::clamp(platform::terminal_width().value_or(style.width), narrowest, widest);
  }
  return style;
}

}  // namespace rest::cli
