#include "report/party_table.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "report/bar.hpp"
#include "report/grid.hpp"
#include "rest/engine.hpp"

namespace rest::report {
namespace {

constexpr std::size_t widest_name = 24;

/// "12 → ", or nothing for a number that stayed as it was.
std::string coming_from(int before, int after) {
  return before == after ? "" : fmt::format("{} → ", before);
}

/// Lays out one row for each character, with the arrows and the numbers under each other.
class Columns {
 public:
  Columns(const Page& page, const Wording& wording, const Party& before)
      : page_(&page), wording_(&wording), before_(&before), after_(&wording.party()) {
    add_names();
    add_health();
    add_number("Temp", {.part = Part::temp_hp}, Shown::unless_zero);
    add_hit_dice();
  }

  enum class Shown : std::uint8_t { unless_zero, if_changed };

  /// Returns the names of those that got no column.
  std::string add_tracks(Shown shown) {
    std::string left_out;
    for (Index track = 0; track < size_of(wording_->rules().tracks); ++track) {
      const Place place{.part = Part::track, .index = track};
      if (!add_number(capitalized(wording_->label(place)), place, shown)) {
        extend(left_out, ", ", wording_->label(place));
      }
    }
    return left_out;
  }

  [[nodiscard]] const std::vector<Column>& all() const { return columns_; }

 private:
  using Cells = std::vector<std::string>;

  [[nodiscard]] Index rows() const { return size_of(after_->characters); }

  static Cells side_by_side(Cells left, Cells right) {
    pad_alike(left, Align::right);
    pad_alike(right, Align::right);
    for (std::size_t row = 0; row < left.size(); ++row) {
      left[row] += right[row];
    }
    return left;
  }

  void add_names() {
    Column names;
    for (Index who = 0; who < rows(); ++who) {
      names.cells.push_back(clipped(wording_->name(who), widest_name));
    }
    columns_.push_back(std::move(names));
  }

  void add_health() {
    Column bars{.heading = "Health"};
    Cells from;
    Cells to;
    Cells maxima;
    for (Index who = 0; who < rows(); ++who) {
      const Character& now = after_->characters[who];
      const int was = before_->characters[who].hp;
      const int maximum = current_maximum(wording_->rules(), *after_, who);
      bars.cells.push_back(now.dead() ? page_->paint(Ink::bad, dead_condition)
                                      : health_bar(*page_, was, now.hp, maximum));
      from.push_back(coming_from(was, now.hp));
      to.push_back(std::to_string(now.hp));
      maxima.push_back(fmt::format("/{}", maximum));
    }
    pad_alike(maxima, Align::left);
    columns_.push_back(std::move(bars));
    columns_.push_back({"HP", side_by_side(side_by_side(from, to), maxima)});
  }

  void add_hit_dice() {
    Cells from;
    Cells to;
    for (Index who = 0; who < rows(); ++who) {
      std::string first;
      std::string pools;
      for (const HitDice& pool : after_->characters[who].hit_dice) {
        const Place place{who, Part::dice_left, static_cast<Index>(pool.sides)};
        const std::string was = coming_from(get(*before_, place).value_or(0), pool.left);
        (pools.empty() ? first : pools) += pools.empty() ? was : ", " + was;
        pools += fmt::format("{}/{} d{}", pool.left, pool.max, pool.sides);
      }
      from.push_back(first);
      to.push_back(pools);
    }
    if (!std::ranges::all_of(to, &std::string::empty)) {
      pad_alike(to, Align::left);
      columns_.push_back({"Hit dice", side_by_side(from, to)});
    }
  }

  bool add_number(std::string heading, Place place, Shown shown) {
    Cells from;
    Cells to;
    bool wanted = false;
    for (place.owner = 0; place.owner < rows(); ++place.owner) {
      const int was = get(*before_, place).value_or(0);
      const int now = get(*after_, place).value_or(0);
      wanted = wanted || was != now || (shown == Shown::unless_zero && now != 0);
      from.push_back(coming_from(was, now));
      to.push_back(std::to_string(now));
    }
    if (wanted) {
      columns_.push_back({std::move(heading), side_by_side(from, to), Align::right});
    }
    return wanted;
  }

  const Page* page_;
  const Wording* wording_;
  const Party* before_;
  const Party* after_;
  std::vector<Column> columns_;
};

}  // namespace

void write_changes_table(Page& page, const Wording& wording, const Party& before) {
  Columns columns(page, wording, before);
  columns.add_tracks(Columns::Shown::if_changed);
  write_grid(page, columns.all());
}

void write_status_table(Page& page, const Wording& wording) {
  Columns columns(page, wording, wording.party());
  const std::string at_zero = columns.add_tracks(Columns::Shown::unless_zero);
  write_grid(page, columns.all());
  if (!at_zero.empty()) {
    page.wrap(page.paint(Ink::faint, "At 0 for everyone: " + at_zero));
  }
}

}  // namespace rest::report
