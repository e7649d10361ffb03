#include "platform/terminal.hpp"

#include <cerrno>
#include <system_error>

#include <sys/ioctl.h>
#include <unistd.h>

#include "rest/error.hpp"

namespace rest::platform {

static_assert(static_cast<int>(Stream::input) == STDIN_FILENO &&
              static_cast<int>(Stream::output) == STDOUT_FILENO &&
              static_cast<int>(Stream::error) == STDERR_FILENO);

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) == 1; }

std::optional<std::size_t> terminal_width() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
    return std::nullopt;
  }
  return size.ws_col;
}

std::size_t read_input(std::span<char> buffer) {
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count < 0) {
    throw Error(Fault::invalid_file,
                "cannot read standard input: " + std::generic_category().message(errno));
  }
  return static_cast<std::size_t>(count);
}

}  // namespace rest::platform
