#pragma once

#include <string>
#include <string_view>

#include "import/json_field.hpp"
#include "rest/import.hpp"

/// How every reader fills an `ExternalSheet`. Each refusal is a `Fault::invalid_file`.
namespace rest::importer {

/// Takes the "name" of `character`, and refuses one that a party cannot hold.
void read_name(ExternalSheet& sheet, const JsonField& character);

/// Refuses, at `where`, more levels in all than there can be hit dice.
void add_class(ExternalSheet& sheet, std::string_view name, int levels, Location where);

void add_hit_dice(ExternalSheet& sheet, int sides, int most, int spent);

/// Adds limited uses, unless they are not worth counting: a rope has one use too.
void add_uses(ExternalSheet& sheet, ExternalSheet::Pool pool);

void add_trait(ExternalSheet& sheet, std::string name, bool active = true);

/// What is left of a pool, brought within 0 and `most`. Warns if it was outside.
int clamp_left(ExternalSheet& sheet, int left, int most, std::string_view what);

/// Rounds down, and refuses a number past `limits::number`.
[[nodiscard]] int within_limit(const ExternalSheet& sheet, double number, std::string_view what,
                               Location where);

}  // namespace rest::importer
