#pragma once

#include <string_view>

#include "rest/limits.hpp"
#include "text/json.hpp"

/// Values of the kind that a reader expects, however people spell them. Each function throws
/// `Fault::invalid_file` at any other value.
namespace rest::json {

/// "'hp' must be `wanted`, not what it is".
[[noreturn]] void fail_kind(Value value, std::string_view wanted);

Value as_object(Value value);
Value as_array(Value value);
[[nodiscard]] std::string_view as_text(Value value);
/// The spelling of a string, a number or a boolean.
[[nodiscard]] std::string_view as_typed(Value value);
[[nodiscard]] int as_whole(Value value, int min = -limits::number, int max = limits::number);
[[nodiscard]] bool as_flag(Value value);

/// Refuses a "format" that only a later release can read.
void check_format(Value value, int newest);

}  // namespace rest::json
