#pragma once

#include <optional>
#include <string_view>

#include "rest/request.hpp"

namespace rest {

/// `WHO:NAME=VALUE` taken apart. Only the name is always there.
struct Word {
  std::string_view text;
  std::optional<std::string_view> who;
  /// '+' or '-' before the name, or 0.
  char sign = 0;
  std::string_view name;
  Edit::Op op = Edit::Op::set;
  std::optional<std::string_view> value;

  /// Throws `Fault::usage`, naming this word.
  [[noreturn]] void fail(std::string_view cause) const;
};

[[nodiscard]] Word split_word(std::string_view text);

}  // namespace rest
