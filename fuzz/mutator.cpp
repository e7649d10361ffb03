// Changes JSON a value at a time, since nearly every change of bytes stops at the syntax check.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "rest/error.hpp"
#include "text/json.hpp"
#include "text/json_write.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace rest::fuzz {
namespace {

using json::Kind;
using json::Value;

constexpr auto edge_values = std::to_array<std::string_view>({"0",           "1",
                                                              "-1",          "2",
                                                              "7",           "20",
                                                              "0.5",         "1000",
                                                              "999999",      "1000000",
                                                              "-1000000",    "2147483647",
                                                              "-2147483648", "18446744073709551615",
                                                              "1e300",       "null",
                                                              "true",        "false",
                                                              "[]",          "{}",
                                                              R"("")",       R"("\u001b[2J")"});

std::string mutated_bytes(std::string_view text) {
  constexpr std::size_t room = 32;
  std::vector<std::uint8_t> bytes(text.begin(), text.end());
  bytes.resize(text.size() + room);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), text.size(), bytes.size()));
  return {bytes.begin(), bytes.end()};
}

void collect(Value value, std::vector<Value>& all) {
  all.push_back(value);
  for (const Value inner : value) {
    collect(inner, all);
  }
}

/// Writes a document out again, with one of its values changed.
class Rewriter {
 public:
  Rewriter(Value root, unsigned seed)
      : random_(seed), victim_(&root.node() + random_() % root.node().extent) {
    collect(root, values_);
  }

  std::string written(Value value) {
    if (!value.is(Kind::object) && !value.is(Kind::array)) {
      return std::string(value.bytes());
    }
    const bool keyed = value.is(Kind::object);
    std::string out;
    for (const Value inner : value) {
      const std::vector<Entry> entries =
          &inner.node() == victim_ ? changed(inner)
                                   : std::vector{Entry{std::string(inner.key()), written(inner)}};
      for (const auto& [key, bytes] : entries) {
        out += (out.empty() ? "" : ",") + (keyed ? json::string(key) + ":" : "") + bytes;
      }
    }
    return keyed ? "{" + out + "}" : "[" + out + "]";
  }

 private:
  struct Entry {
    std::string key;
    std::string bytes;
  };

  template <class List>
  const List::value_type& pick(const List& list) {
    return list[random_() % list.size()];
  }

  /// What stands in the value's place.
  std::vector<Entry> changed(Value value) {
    const Entry same{std::string(value.key()), std::string(value.bytes())};
    const Value other = pick(values_);
    switch (random_() % 8) {
      case 0:
        return {};
      case 1:
        return {{same.key, std::string(other.bytes())}};
      case 2:
        return {same, {std::string(other.key()), std::string(other.bytes())}};
      case 3:
        return {same, {mutated_bytes(same.key), same.bytes}};
      case 4:
        return {same, {mutated_bytes(""), std::string(pick(edge_values))}};
      case 5:
        return {{same.key, std::string(pick(edge_values))}};
      default:
        return {{same.key, value.is(Kind::number) ? std::string(pick(edge_values))
                                                  : json::string(mutated_bytes(value.text()))}};
    }
  }

  std::minstd_rand random_;
  const json::Node* victim_;
  std::vector<Value> values_;
};

/// Empty if the text is not JSON.
std::string mutated_json(std::string text, unsigned seed) try {
  const json::Document document(Source{"input", std::move(text)});
  return Rewriter(document.root(), seed).written(document.root());
} catch (const Error&) {
  return {};
}

/// Puts an edge value in place of one run of digits. Empty if it finds none.
std::string mutated_number(std::string text, unsigned seed) {
  constexpr std::string_view digits = "0123456789";
  std::minstd_rand random(seed);
  const std::size_t begin = text.find_first_of(digits, random() % text.size());
  if (begin == std::string::npos) {
    return {};
  }
  return text.replace(begin, text.find_first_not_of(digits, begin) - begin,
                      edge_values.at(random() % edge_values.size()));
}

/// Empty to leave the change to libFuzzer.
std::string mutated(const std::string& text, unsigned seed) {
  if (text.empty() || seed % 8 == 0) {
    return {};
  }
  if (seed % 8 == 1) {
    return mutated_number(text, seed);
  }
  return text.starts_with('{') ? mutated_json(text, seed) : "";
}

}  // namespace
}  // namespace rest::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  const std::string text = rest::fuzz::mutated({data, data + size}, seed);
  if (text.empty() || text.size() > most) {
    return LLVMFuzzerMutate(data, size, most);
  }
  std::ranges::copy(text, data);
  return text.size();
}
