#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rest/party.hpp"
#include "text/json.hpp"

/// A pool's recharge as it is written in words, party files and rule files.
namespace rest {

/// "long", "none", or an entry for each of some periods: "short:1,long:all".
[[nodiscard]] std::optional<Recharge> parse_recharge(std::string_view text);
[[nodiscard]] std::string to_text(const Recharge& recharge);

/// That text, or an object: `{ "short": 1, "long": "all" }`. Throws `Fault::invalid_file`.
[[nodiscard]] Recharge read_recharge(json::Value value);
[[nodiscard]] std::string recharge_json(const Recharge& recharge);

}  // namespace rest
