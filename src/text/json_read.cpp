#include "text/json_read.hpp"

#include <fmt/format.h>

#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::json {

void fail_kind(Value value, std::string_view wanted) {
  std::string found = value.is(Kind::null) ? "null" : quote(value.text());
  if (value.is(Kind::object) || value.is(Kind::array)) {
    found = value.is(Kind::object) ? "an object" : "a list";
  }
  fail_at(value.where(),
          fmt::format("{} must be {}, not {}", value.key().empty() ? "this" : quote(value.key()),
                      wanted, found));
}

Value as_object(Value value) {
  if (!value.is(Kind::object)) {
    fail_kind(value, "an object in { }");
  }
  return value;
}

Value as_array(Value value) {
  if (!value.is(Kind::array)) {
    fail_kind(value, "a list in [ ]");
  }
  return value;
}

std::string_view as_text(Value value) {
  if (!value.is(Kind::string)) {
    fail_kind(value, "text in quotes");
  }
  return value.text();
}

std::string_view as_typed(Value value) {
  if (value.is(Kind::object) || value.is(Kind::array) || value.is(Kind::null)) {
    fail_kind(value, "text or a number");
  }
  return value.text();
}

int as_whole(Value value, int min, int max) {
  const auto number = parse_whole(value.text());
  if (!number || *number < min || *number > max) {
    fail_kind(value, fmt::format("a whole number from {} to {}", min, max));
  }
  return *number;
}

bool as_flag(Value value) {
  const auto flag = parse_flag(value.text());
  if (!flag) {
    fail_kind(value, "true or false");
  }
  return *flag;
}

void check_format(Value value, int newest) {
  if (const int format = as_whole(value, 1); format > newest) {
    fail_at(value.where(),
            fmt::format("this is format {}, and this release reads up to {}; upgrade rest", format,
                        newest));
  }
}

}  // namespace rest::json
