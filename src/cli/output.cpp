#include "cli/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "platform/terminal.hpp"
#include "rest/error.hpp"

namespace rest::cli {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(Fault::cannot_write,
                "cannot write to standard output: " + std::generic_category().message(errno));
  }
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
