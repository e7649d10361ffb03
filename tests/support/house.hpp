#pragma once

#include <string>
#include <string_view>

#include "support/game.hpp"

namespace rest::test {

/// A rule file whose `nap` is the step `pause` and then the step `own`, with these keys.
/// `sections` are more members of the file, each followed by a comma.
inline std::string one_step(std::string_view keys, std::string_view sections = "") {
  return "{" + std::string(sections) + R"("tracks": {"x": {"min": -99}, "y": {}},
    "procedures": {"nap": {"hours": 3, "days": 1, "steps": ["pause", "own"]}},
    "steps": {"own": {)" +
         std::string(keys) + "}}}";
}

/// Ada alone, under those rules.
inline Game solo(std::string_view keys, std::string_view sections = "",
                 std::string_view sheet = "{}") {
  return {one_step(keys, sections), {hero("Ada", {sheet})}, R"({"ration": 3})"};
}

/// Ada, Bo and Cy, with 10, 20 and 30 hit points.
inline Game trio(std::string_view keys, std::string_view sections = "") {
  return {one_step(keys, sections),
          {hero("Ada"), hero("Bo", {R"({"hp": 20})"}), hero("Cy", {R"({"hp": 30})"})}};
}

}  // namespace rest::test
