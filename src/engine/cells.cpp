#include "engine/cells.hpp"

namespace rest {
namespace {

// Places, lists and counters share one table, told apart by these.
constexpr unsigned list_kind = 64;
constexpr unsigned first_counter_kind = 65;

}  // namespace

template <class Make>
Index Cells::find_or_make(unsigned kind, Index owner, Index index, Make make) {
  static_assert(limits::characters < 0xffff);
  const std::uint64_t key =
      (std::uint64_t{kind} << 48U) | (std::uint64_t{owner & 0xffffU} << 32U) | index;
  const auto [entry, is_new] = known_.try_emplace(key);
  if (is_new) {
    entry->second = make();
  }
  return entry->second;
}

Index Cells::of(Place place) {
  return find_or_make(static_cast<unsigned>(place.part), place.owner, place.index, [&] {
    const Index cell = terms_->new_cell(get(*situation_->party, place).value_or(0));
    program_->homes[cell] = place;
    return cell;
  });
}

Index Cells::of(ListPlace list) {
  return find_or_make(list_kind, list.who, list.list, [&] {
    const Index cell = terms_->new_cell(0);
    program_->homes[cell] = list;
    return cell;
  });
}

Index Cells::of(Counter counter, Index owner, Index index) {
  return find_or_make(first_counter_kind + static_cast<unsigned>(counter), owner, index,
                      [&] { return new_nightly(counter == Counter::kept ? 1 : 0); });
}

Index Cells::of(Counter counter, const Choice& choice) {
  return of(counter, nobody, static_cast<Index>(&choice - situation_->choices.data()));
}

Index Cells::new_nightly(int value) {
  const Index cell = terms_->new_cell(value);
  program_->nightly.push_back({cell, value});
  return cell;
}

}  // namespace rest
