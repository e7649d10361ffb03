#include <algorithm>
#include <map>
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

/// Builds a table with a row for each of some characters.
class PartyTable {
 public:
  PartyTable(const Wording& wording, const Party& before, std::span<const Index> characters)
      : wording_(&wording), before_(&before), characters_(characters) {
    const Party& after = wording.party();
    for (const Index who : characters) {
      const Character& now = after.characters[who];
      const int was = before.characters[who].hp;
      const int maximum = current_maximum(wording.rules(), after, who);
      table.add_row(
          {Text(wording.name(who), Role::row_name),
           now.dead() ? Cell(Text("dead", Role::bad)) : HealthBar{was, now.hp, maximum},
           Quantity{if_changed(was, now.hp), std::to_string(now.hp), fmt::format("/{}", maximum)}});
    }
  }

  /// If `wanted` holds for anyone's.
  void add_hit_dice(auto wanted) {
    Column column{"Hit dice"};
    for (const Index who : characters_) {
      column.cells.emplace_back(hit_dice_cell(*before_, wording_->party(), who));
    }
    if (std::ranges::any_of(characters_, wanted)) {
      table.columns.push_back(std::move(column));
    }
  }

  [[nodiscard]] std::vector<Quantity> numbers(FieldRef ref) const {
    std::vector<Quantity> all;
    for (const Index who : characters_) {
      ref.owner = who;
      const int now = get(wording_->party(), ref).value_or(0);
      all.push_back({if_changed(get(*before_, ref).value_or(0), now), std::to_string(now)});
    }
    return all;
  }

  void add_numbers(FieldRef ref, const std::vector<Quantity>& numbers) {
    const bool temp = ref.field == Field::temp_hp;
    table.columns.push_back({temp ? "Temp" : capitalized(wording_->label(ref)),
                             Align::right,
                             {numbers.begin(), numbers.end()}});
  }

  Table table{{{""}, {"Health"}, {"HP"}}};

 private:
  const Wording* wording_;
  const Party* before_;
  std::span<const Index> characters_;
};

/// Temporary hit points, and each track.
std::vector<FieldRef> counters_of(const BoundRules& rules) {
  std::vector<FieldRef> all{{.field = Field::temp_hp}};
  for (Index track = 0; track < size_of(rules.tracks); ++track) {
    all.push_back({.field = Field::track, .index = track});
  }
  return all;
}

/// A counter that changed for most has a column. For others, a remark says the change.
void add_changed_counters(PartyTable& rows, const Wording& wording, Detail detail) {
  constexpr std::size_t most_columns = 7;
  const auto changed = [](const Quantity& number) { return !number.before.empty(); };
  for (const FieldRef ref : counters_of(wording.rules())) {
    if (ref.field == Field::track && detail != Detail::verbose &&
        wording.rules().tracks[ref.index].prominence == Prominence::verbose) {
      continue;
    }
    const std::vector<Quantity> numbers = rows.numbers(ref);
    if (2 * std::ranges::count_if(numbers, changed) > std::ssize(numbers) &&
        rows.table.columns.size() < most_columns) {
      rows.add_numbers(ref, numbers);
      continue;
    }
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (const Quantity& number = numbers[row]; changed(number)) {
        add_clause(rows.table.remarks[row],
                   fmt::format("{} {} → {}", wording.label(ref), number.before, number.now));
      }
    }
  }
}

}  // namespace

void add_changes_table(Document& document, const Wording& wording, const Plan& plan,
                       std::span<const Reminder> reminders, Detail detail) {
  PartyTable rows(wording, plan.party, plan.members);
  rows.table.remarks.resize(plan.members.size());
  rows.table.remarks_heading = plan.days_in_a_night() > 0 ? "Tomorrow" : "Remember";
  rows.add_hit_dice([&](Index who) {
    return plan.party.characters[who].hit_dice != wording.party().characters[who].hit_dice;
  });
  add_changed_counters(rows, wording, detail);

  // What would take more room than this to repeat is said once, below the table.
  constexpr std::size_t most_repeated = 30;
  std::map<std::string_view, std::size_t> holders;
  for (const Reminder& reminder : reminders) {
    ++holders[reminder.text];
  }
  std::vector<Reminder> shared;
  for (const Reminder& reminder : reminders) {
    const std::size_t others = holders[reminder.text] - 1;
    if (reminder.who == the_party || others * reminder.text.size() > most_repeated) {
      shared.push_back(reminder);
    } else {
      const auto row = std::ranges::lower_bound(plan.members, reminder.who) - plan.members.begin();
      add_clause(rows.table.remarks[static_cast<std::size_t>(row)], reminder.text);
    }
  }
  const auto unhurt = [](const Cell& cell) {
    const auto* const bar = std::get_if<HealthBar>(&cell);
    return bar != nullptr && bar->before == bar->maximum && bar->now == bar->maximum;
  };
  std::vector<Column>& columns = rows.table.columns;
  document.emplace_back(Gap{});
  if (detail != Detail::verbose && std::ranges::all_of(columns[1].cells, unhurt)) {
    columns.erase(columns.begin() + 1, columns.begin() + 3);
    document.emplace_back(
        Line{{plan.members.empty() ? "" : "All are at full hit points.", Role::faint}});
  }
  document.emplace_back(std::move(rows.table));
  for (Row& row : reminder_rows(shared, wording)) {
    row.nested = false;
    document.emplace_back(std::move(row));
  }
}

void add_status_table(Document& document, const Wording& wording) {
  const Party& party = wording.party();
  std::vector<Index> present;
  std::string away;
  for (Index who = 0; who < size_of(party.characters); ++who) {
    if (party.characters[who].away()) {
      extend(away, ", ", party.characters[who].id.text);
    } else {
      present.push_back(who);
    }
  }
  document.emplace_back(Line{away.empty() ? "" : "Away: " + away});
  PartyTable rows(wording, party, present);
  rows.add_hit_dice([&](Index who) { return !party.characters[who].hit_dice.empty(); });
  std::string left_out;
  for (const FieldRef ref : counters_of(wording.rules())) {
    const std::vector<Quantity> numbers = rows.numbers(ref);
    if (std::ranges::count(numbers, "0", &Quantity::now) < std::ssize(numbers)) {
      rows.add_numbers(ref, numbers);
    } else if (ref.field == Field::track &&
               wording.rules().tracks[ref.index].prominence != Prominence::verbose) {
      extend(left_out, ", ", wording.label(ref));
    }
  }
  document.insert(document.end(), {Gap{}, std::move(rows.table)});
  if (!left_out.empty()) {
    document.emplace_back(Line{{"At 0 for everyone: " + left_out, Role::faint}});
  }
  document.emplace_back(Gap{});
}

}  // namespace rest::report
