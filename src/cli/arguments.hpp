#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rest::cli {

using Words = std::vector<std::string>;

/// A flag of a command, and the variable that takes it. Values stay text, so that the library
/// reads them as it does in a batch.
struct Flag {
  /// "-p,--party". The first long name is the one shown.
  std::string names;
  /// "FILE". Empty for a switch, which may be given "=yes" or "=no".
  std::string value_name;
  std::string help;
  std::variant<bool*, std::optional<bool>*, std::optional<std::string>*, Words*> target;
};

using Flags = std::vector<Flag>;

/// Sets the flags that are there, and gives all other arguments back in order.
[[nodiscard]] Words take_flags(Words arguments, std::span<const Flag> flags);

/// Gives the words, once it is sure that none is a flag. `known` is for suggestions.
[[nodiscard]] Words only_words(Words arguments, std::string_view command,
                               std::span<const Flag> known);

/// Both of those.
[[nodiscard]] Words parse_arguments(Words arguments, std::string_view command,
                                    std::span<const Flag> flags);

/// Throws `Fault::usage` if there are more words than the command takes.
void expect_at_most(std::size_t most, const Words& words, std::string_view command);

/// The flags that a command takes, for completion. It is run as far as reading them, so that they
/// are listed in one place only. Their targets are gone.
[[nodiscard]] Flags flags_of(const std::function<int(Words)>& command);

[[nodiscard]] Flag help_flag(bool& wanted);

}  // namespace rest::cli
