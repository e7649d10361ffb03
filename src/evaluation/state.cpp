#include "evaluation/state.hpp"

#include <algorithm>

namespace rest {
namespace {

/// The party's row comes first, since `the_party` wraps round to 0.
Index row_of(Index owner) { return owner + 1; }

template <class Enum>
std::uint8_t kind_of(Enum kind) {
  return static_cast<std::uint8_t>(kind);
}

}  // namespace

const Value* State::ValueTable::find(Index owner, std::uint8_t kind, Index index) const {
  if (row_of(owner) < rows_.size()) {
    for (const Entry& entry : rows_[row_of(owner)]) {
      if (entry.kind == kind && entry.index == index) {
        return &entry.value;
      }
    }
  }
  return nullptr;
}

void State::ValueTable::put(Index owner, Entry entry) {
  rows_.resize(std::max<std::size_t>(rows_.size(), row_of(owner) + 1));
  for (Entry& old : rows_[row_of(owner)]) {
    if (old.kind == entry.kind && old.index == entry.index) {
      old = std::move(entry);
      return;
    }
  }
  rows_[row_of(owner)].push_back(std::move(entry));
}

void State::ValueTable::erase(Index owner, std::uint8_t kind, Index index) {
  if (row_of(owner) < rows_.size()) {
    std::erase_if(rows_[row_of(owner)],
                  [&](const Entry& entry) { return entry.kind == kind && entry.index == index; });
  }
}

void State::ValueTable::clear() {
  for (std::vector<Entry>& row : rows_) {
    row.clear();
  }
}

Party& State::edit_party() {
  if (!edited_) {
    party_ = &edited_.emplace(*party_);
  }
  return *edited_;
}

void State::copy_lane(std::size_t lane, Party& party) const {
  Index owner = the_party;
  for (const auto& row : varying_.rows()) {
    for (const auto& [kind, index, value] : row) {
      rest::set(party, {owner, static_cast<Field>(kind), index}, value[lane]);
    }
    ++owner;
  }
}

std::optional<Value> State::find(FieldRef ref) const {
  if (const Value* const varying = varying_.find(ref.owner, kind_of(ref.field), ref.index)) {
    return *varying;
  }
  return rest::get(*party_, ref);
}

Value State::get(FieldRef ref) const {
  const Value* const varying = varying_.find(ref.owner, kind_of(ref.field), ref.index);
  return varying != nullptr ? *varying : rest::get(*party_, ref).value_or(0);
}

Value State::get(NightlyRef ref) const {
  const Value* const value = nightly_.find(ref.owner, kind_of(ref.kind), ref.index);
  return value != nullptr ? *value : 0;
}

Value State::get(const Slot& slot) const {
  return std::visit([&](auto ref) { return this->get(ref); }, slot);
}

void State::set(FieldRef ref, const Value& value) {
  writes_.push_back(ref.owner);
  if (value.is_uniform()) {
    varying_.erase(ref.owner, kind_of(ref.field), ref.index);
    rest::set(edit_party(), ref, value.single());
  } else {
    varying_.put(ref.owner, {kind_of(ref.field), ref.index, value});
  }
}

void State::set(NightlyRef ref, const Value& value) {
  writes_.push_back(ref.owner);
  nightly_.put(ref.owner, {kind_of(ref.kind), ref.index, value});
}

void State::set(const Slot& slot, const Value& value) {
  std::visit([&](auto ref) { this->set(ref, value); }, slot);
}

void State::begin_night() {
  nightly_.clear();
  writes_.clear();
}

}  // namespace rest
