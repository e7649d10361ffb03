#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "party/section.hpp"
#include "rest/party.hpp"

/// Writes the differences in the lists on a sheet. `before` is as the file has them.
namespace rest {

void write_items(Section& parent, std::string_view key, const std::vector<Item>& before,
                 const std::vector<Item>& after);
void write_skills(Section& sheet, const Character& before, const Character& after);
void write_resources(Section& sheet, const Character& before, const Character& after);
void write_routines(Section& sheet, const Character& before, const Character& after);
void write_hit_dice(Section& sheet, const Character& before, const Character& after);
void write_conditions(Section& sheet, const Character& before, const Character& after);

}  // namespace rest
