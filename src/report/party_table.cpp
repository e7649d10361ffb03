#include <utility>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "report/parts.hpp"

namespace rest::report {
namespace {

std::string if_changed(int before, int after) {
  return before == after ? "" : std::to_string(before);
}

/// "3 → 2/3 d8, 1/1 d6".
Quantity hit_dice_cell(const Party& before, const Party& after, Index who) {
  Quantity cell;
  for (const HitDice& pool : after.characters[who].hit_dice) {
    const FieldRef ref{who, Field::dice_left, static_cast<Index>(pool.sides)};
    const std::string was = if_changed(get(before, ref).value_or(0), pool.left);
    if (cell.suffix.empty()) {
      cell.before = was;
    } else {
      cell.suffix += was.empty() ? ", " : ", " + was + " → ";
    }
    cell.suffix += fmt::format("{}/{} d{}", pool.left, pool.max, pool.sides);
  }
  return cell;
}

/// A row for each character. `unchanged_tracks` shows those too that are not 0 for everyone.
void add_party_table(Document& document, const Wording& wording, const Party& before,
                     bool unchanged_tracks) {
  const Party& after = wording.party();
  Table table{{{""}, {"Health"}, {"HP"}}};
  const auto add_number = [&](std::string heading, FieldRef ref, bool if_unchanged) {
    Column column{std::move(heading), Align::right};
    bool wanted = false;
    for (ref.owner = 0; ref.owner < size_of(after.characters); ++ref.owner) {
      const int was = get(before, ref).value_or(0);
      const int now = get(after, ref).value_or(0);
      wanted = wanted || was != now || (if_unchanged && now != 0);
      column.cells.emplace_back(Quantity{if_changed(was, now), std::to_string(now)});
    }
    if (wanted) {
      table.columns.push_back(std::move(column));
    }
    return wanted;
  };

  Column hit_dice{"Hit dice"};
  bool any_hit_dice = false;
  for (Index who = 0; who < size_of(after.characters); ++who) {
    const Character& now = after.characters[who];
    const int was = before.characters[who].hp;
    const int maximum = current_maximum(wording.rules(), after, who);
    table.add_row(
        {Text(wording.name(who), Role::row_name),
         now.dead() ? Cell(Text("dead", Role::bad)) : HealthBar{was, now.hp, maximum},
         Quantity{if_changed(was, now.hp), std::to_string(now.hp), fmt::format("/{}", maximum)}});
    hit_dice.cells.emplace_back(hit_dice_cell(before, after, who));
    any_hit_dice = any_hit_dice || !now.hit_dice.empty();
  }
  add_number("Temp", {.field = Field::temp_hp}, true);
  if (any_hit_dice) {
    table.columns.push_back(std::move(hit_dice));
  }
  std::string left_out;
  for (Index track = 0; track < size_of(wording.rules().tracks); ++track) {
    const FieldRef ref{.field = Field::track, .index = track};
    if (!add_number(capitalized(wording.label(ref)), ref, unchanged_tracks)) {
      extend(left_out, ", ", wording.label(ref));
    }
  }
  document.insert(document.end(), {Gap{}, std::move(table)});
  if (unchanged_tracks && !left_out.empty()) {
    document.emplace_back(Line{{"At 0 for everyone: " + left_out, Role::faint}});
  }
  document.emplace_back(Gap{});
}

}  // namespace

void add_changes_table(Document& document, const Wording& wording, const Party& before) {
  add_party_table(document, wording, before, false);
}

void add_status_table(Document& document, const Wording& wording) {
  add_party_table(document, wording, wording.party(), true);
}

}  // namespace rest::report
