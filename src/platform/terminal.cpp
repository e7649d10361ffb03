#include "rest/terminal.hpp"

#include <cerrno>
#include <system_error>

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "rest/error.hpp"

namespace rest::platform {
namespace {

/// Repeats a read or a write until it does something. The caller's parent may have made the stream
/// non-blocking, and that is not ours to change.
template <class Transfer>
ssize_t when_ready(pollfd wanted, Transfer transfer) {
  ssize_t count = transfer();
  while (count < 0 && (errno == EAGAIN || errno == EINTR)) {
    ::poll(&wanted, 1, -1);
    count = transfer();
  }
  return count;
}

}  // namespace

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
  const ssize_t count = when_ready({.fd = STDIN_FILENO, .events = POLLIN}, [&] {
    return ::read(STDIN_FILENO, buffer.data(), buffer.size());
  });
  if (count < 0) {
    throw Error(Fault::invalid_file,
                "cannot read standard input: " + std::generic_category().message(errno));
  }
  return static_cast<std::size_t>(count);
}

std::error_code write_all(Stream stream, std::string_view text) {
  const int descriptor = static_cast<int>(stream);
  while (!text.empty()) {
    const ssize_t count = when_ready({.fd = descriptor, .events = POLLOUT},
                                     [&] { return ::write(descriptor, text.data(), text.size()); });
    if (count < 0) {
      return {errno, std::generic_category()};
    }
    text.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

}  // namespace rest::platform
