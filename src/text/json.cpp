#include "text/json.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <rapidjson/reader.h>

#include "text/fold.hpp"
#include "text/json_builder.hpp"
#include "text/json_write.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

// RapidJSON reads several times as fast as nlohmann, but is vaguer about what is broken, and the
// two differ at the edges of Unicode and of `double`. So RapidJSON reads what is plainly good, and
// nlohmann decides on the rest.

struct RapidEvents : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RapidEvents> {
  Builder* builder = nullptr;

  [[nodiscard]] bool Null() const { return builder->null(); }
  [[nodiscard]] bool Bool(bool value) const { return builder->boolean(value); }
  bool RawNumber(const char* spelling, unsigned size, bool /*copy*/) const {
    const bool may_overflow =
        size > std::numeric_limits<double>::max_exponent10 ||
        std::any_of(spelling, spelling + size, [](char c) { return c == 'e' || c == 'E'; });
    return !may_overflow && builder->number(size);
  }
  bool String(const char* contents, unsigned size, bool /*copy*/) const {
    return builder->string({contents, size});
  }
  bool Key(const char* contents, unsigned size, bool /*copy*/) const {
    return builder->key({contents, size});
  }
  [[nodiscard]] bool StartObject() const { return builder->open(Kind::object); }
  [[nodiscard]] bool StartArray() const { return builder->open(Kind::array); }
  [[nodiscard]] bool EndObject(unsigned /*size*/) const { return builder->close(); }
  [[nodiscard]] bool EndArray(unsigned /*size*/) const { return builder->close(); }
};

/// Gives false if the text is broken, or may be.
bool read_with_rapidjson(SourceWithStrings& source, std::vector<Node>& nodes) {
  if (!is_utf8(source.text)) {
    return false;
  }
  Builder builder(source, nodes);
  RapidEvents events;
  events.builder = &builder;
  std::string scratch = source.text.substr(builder.position());
  rapidjson::InsituStringStream stream(scratch.data());
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  if (rapidjson::Reader().Parse<flags>(stream, events).IsError()) {
    return false;
  }
  builder.finish();
  return true;
}

struct NlohmannEvents {
  Builder* builder;

  [[nodiscard]] bool null() const { return builder->null(); }
  [[nodiscard]] bool boolean(bool value) const { return builder->boolean(value); }
  [[nodiscard]] bool number_integer(std::int64_t value) const {
    // Only "-0" is both signed and not negative.
    return builder->number(value == 0 ? 2 : fmt::format_int(value).size());
  }
  [[nodiscard]] bool number_unsigned(std::uint64_t value) const {
    return builder->number(fmt::format_int(value).size());
  }
  [[nodiscard]] bool number_float(double /*value*/, const std::string& spelling) const {
    return builder->number(spelling.size());
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  [[nodiscard]] bool string(const std::string& contents) const { return builder->string(contents); }
  [[nodiscard]] bool key(const std::string& contents) const { return builder->key(contents); }
  [[nodiscard]] bool start_object(std::size_t /*size*/) const {
    return builder->open(Kind::object);
  }
  [[nodiscard]] bool start_array(std::size_t /*size*/) const { return builder->open(Kind::array); }
  [[nodiscard]] bool end_object() const { return builder->close(); }
  [[nodiscard]] bool end_array() const { return builder->close(); }

  [[nodiscard]] bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                                 const nlohmann::json::exception& error) const {
    if (constexpr int number_overflow = 406; error.id == number_overflow) {
      builder->refuse_next_number();
    }
    builder->refuse_syntax(bytes_read - 1);
  }
};

void read_with_nlohmann(SourceWithStrings& source, std::vector<Node>& nodes) {
  Builder builder(source, nodes);
  NlohmannEvents events{&builder};
  nlohmann::json::sax_parse(source.text, &events);
  builder.finish();
}

}  // namespace

Document::Document(Source source) {
  constexpr std::size_t usual_bytes_in_a_value = 8;
  nodes_.reserve(std::min(source.text.size() / usual_bytes_in_a_value, limits::json_values));
  const auto owned = std::make_shared<SourceWithStrings>(SourceWithStrings{std::move(source), {}});
  if (!read_with_rapidjson(*owned, nodes_)) {
    read_with_nlohmann(*owned, nodes_);
  }
  source_ = owned;
}

std::optional<Value> Value::find(std::string_view folded_key) const {
  if (is(Kind::object)) {
    for (const Value member : *this) {
      if (folds_to(member.key(), folded_key)) {
        return member;
      }
    }
  }
  return std::nullopt;
}

void append_escaped(std::string& out, std::string_view text) {
  out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace rest::json
