#include "store/fields.hpp"

#include <cstdint>

#include <fmt/format.h>

namespace rest::store {
namespace {

/// Each of these is written as a backslash and the letter in the same place below.
constexpr std::string_view special = "\\\t\n\r";
constexpr std::string_view letters = "\\tnr";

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

std::string join_fields(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) {
    for (const char byte : field) {
      if (const std::size_t which = special.find(byte); which != std::string_view::npos) {
        line += '\\';
        line += letters[which];
      } else {
        line += byte;
      }
    }
    line += '\t';
  }
  return line + fingerprint(line);
}

std::vector<std::string> split_fields(std::string_view line) {
  // A checkout on Windows may have changed the line ends.
  if (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  const std::string_view text = line.substr(0, line.rfind('\t') + 1);
  if (line.substr(text.size()) != fingerprint(text)) {
    return {};
  }
  std::vector<std::string> fields(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\t') {
      fields.emplace_back();
    } else if (text[at] != '\\') {
      fields.back() += text[at];
    } else if (const std::size_t which = letters.find(text[at + 1]);
               which != std::string_view::npos) {
      fields.back() += special[which];
      ++at;
    }
  }
  fields.pop_back();
  return fields;
}

}  // namespace rest::store
