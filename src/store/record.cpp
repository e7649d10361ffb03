#include "store/record.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include <fmt/format.h>

namespace rest::store {
namespace {

/// Each of these is written as a backslash and the letter in the same place below.
constexpr std::string_view special = "\\\t\n\r";
constexpr std::string_view letters = "\\tnr";

std::string escaped(std::string_view bytes) {
  std::string field;
  field.reserve(bytes.size());
  for (const char byte : bytes) {
    if (const std::size_t which = special.find(byte); which != std::string_view::npos) {
      field += '\\';
      field += letters[which];
    } else {
      field += byte;
    }
  }
  return field;
}

/// Takes the next field from a line, and undoes its escapes.
std::string take_text(std::string_view& line) {
  std::string_view field = line.substr(0, line.find('\t'));
  line.remove_prefix(std::min(field.size() + 1, line.size()));
  std::string bytes;
  while (true) {
    const std::size_t escape = std::min(field.find('\\'), field.size());
    bytes += field.substr(0, escape);
    if (escape + 1 >= field.size()) {
      return bytes;
    }
    const std::size_t which = letters.find(field[escape + 1]);
    bytes += which == std::string_view::npos ? field[escape + 1] : special[which];
    field.remove_prefix(escape + 2);
  }
}

template <class Number>
Number take_number(std::string_view& line) {
  const std::string digits = take_text(line);
  Number number{};
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace

std::string fingerprint(std::string_view bytes) {
  constexpr std::uint64_t basis = 0xcbf29ce484222325U;
  constexpr std::uint64_t prime = 0x100000001b3U;
  std::uint64_t hash = basis;
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * prime;
  }
  return fmt::format("{:016x}", hash);
}

std::string encode(const Record& record) {
  const Save& save = record.save;
  std::string line =
      fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t", record_tag, save.number,
                  save.time.time_since_epoch().count(), save.note.day, escaped(save.note.command),
                  escaped(save.note.report), escaped(record.before), record.after);
  line += fingerprint(line);
  return line;
}

std::optional<Record> decode(std::string_view line) {
  // A checkout on Windows may have changed the line ends.
  if (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  std::string_view fields = line.substr(0, line.rfind('\t') + 1);
  if (line.substr(fields.size()) != fingerprint(fields) || take_text(fields) != record_tag) {
    return std::nullopt;
  }
  Record record;
  Save& save = record.save;
  save.number = take_number<std::size_t>(fields);
  save.time = std::chrono::sys_seconds(std::chrono::seconds(take_number<std::int64_t>(fields)));
  save.note.day = take_number<int>(fields);
  save.note.command = take_text(fields);
  save.note.report = take_text(fields);
  record.before = take_text(fields);
  record.after = take_text(fields);
  return record;
}

}  // namespace rest::store
