#include "rest/source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "rest/terminal.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }

std::string shown(std::string_view text) {
  std::string line(text);
  std::ranges::replace(line, '\t', ' ');
  return printable(line);
}

/// The part of a line around a place in it, and under that a caret.
std::string excerpt(std::string_view before, std::string_view after) {
  constexpr std::size_t most_before = 60;
  constexpr std::size_t most_after = 30;
  std::size_t from = before.size() - std::min(before.size(), most_before);
  while (from > 0 && from < before.size() && !starts_character(before[from])) {
    ++from;
  }
  std::size_t to = std::min(after.size(), most_after + most_before - (before.size() - from));
  while (to > 0 && to < after.size() && !starts_character(after[to])) {
    --to;
  }
  const std::string left = (from > 0 ? "..." : "") + shown(before.substr(from));
  return fmt::format("  {}{}{}\n  {}^", left, shown(after.substr(0, to)),
                     to < after.size() ? "..." : "", std::string(display_width(left), ' '));
}

}  // namespace

Source read_source(const std::filesystem::path& path, std::size_t most_bytes) {
  const bool piped = path == "-";
  Source source{.name = piped ? "standard input" : path.string()};
  const auto fail = [&](std::string_view cause) {
    return Error(Fault::invalid_file,
                 fmt::format("cannot read {}: {}", printable(source.name), cause))
        .at({source.name});
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      piped ? nullptr : std::fopen(source.name.c_str(), "rb"), std::fclose);
  if (!piped && !file) {
    throw fail(std::generic_category().message(errno));
  }
  constexpr std::size_t buffer_bytes = 16'384;
  std::array<char, buffer_bytes> buffer{};
  while (const std::size_t count = piped
                                       ? platform::read_input(buffer)
                                       : std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    if (source.text.size() + count > most_bytes) {
      throw fail(fmt::format("it is larger than the limit of {} MiB", most_bytes >> 20U));
    }
    source.text.append(buffer.data(), count);
  }
  if (file && std::ferror(file.get()) != 0) {
    throw fail(std::generic_category().message(errno));
  }
  return source;
}

Error error_at(Location where, std::string_view message) {
  if (where.source == nullptr) {
    return {Fault::invalid_file, std::string(message)};
  }
  const std::string_view text = where.source->text;
  std::string_view before = text.substr(0, where.offset);
  std::string_view after = text.substr(before.size());
  std::size_t line = where.source->first_line;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool lone_return = text[i] == '\r' && !text.substr(i).starts_with("\r\n");
    line += text[i] == '\n' || lone_return ? 1U : 0U;
  }
  before.remove_prefix(before.find_last_of("\r\n") + 1);
  if (before.starts_with(byte_order_mark)) {
    before.remove_prefix(byte_order_mark.size());
  }
  after = after.substr(0, after.find_first_of("\r\n"));
  const auto column = static_cast<std::size_t>(std::ranges::count_if(before, starts_character)) + 1;
  return Error(Fault::invalid_file, fmt::format("{}:{}:{}: {}\n{}", printable(where.source->name),
                                                line, column, message, excerpt(before, after)))
      .at({where.source->name, line, column});
}

void fail_at(Location where, std::string_view message) { throw error_at(where, message); }

}  // namespace rest
