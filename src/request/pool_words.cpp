#include "request/pool_words.hpp"

#include <fmt/format.h>

#include "model/fields.hpp"
#include "request/edit_words.hpp"
#include "text/unicode.hpp"

namespace rest {

PoolNames::Pools& PoolNames::pools_of(Index who) const {
  const auto [entry, is_new] = pools_.try_emplace(who);
  if (const Character* const sheet = roster_->sheet(who); is_new && sheet != nullptr) {
    for (const Resource& pool : sheet->resources) {
      entry->second.emplace(pool.id.key, pool.id.text);
    }
  }
  return entry->second;
}

void PoolNames::learn(const Edit& edit) {
  const auto* const number = std::get_if<Edit::Number>(&edit.what);
  if (number != nullptr && edit.op == Edit::Op::set && spec_of(number->field).is_of<Resource>()) {
    pools_of(edit.who).emplace(number->id.key, number->id.text);
  }
}

std::optional<Edit> PoolNames::read(const BoundRules& rules, const Word& word, Index who) {
  const std::size_t dot = word.name.rfind('.');
  const bool has_detail = dot != std::string_view::npos &&
                          find_field<Resource>(fold(word.name.substr(dot + 1))) != nullptr;
  const std::string_view name = has_detail ? word.name.substr(0, dot) : word.name;
  const std::string typed = fold(name);
  if (!word.value || typed.empty()) {
    return std::nullopt;
  }
  const Pools& pools = pools_of(who);
  Names found;
  if (const auto whole = pools.find(typed); whole != pools.end()) {
    found.emplace_back(whole->second);
  } else {
    for (const auto& [key, text] : pools) {
      if (key.starts_with(typed) || key.ends_with(typed)) {
        found.emplace_back(text);
      }
    }
  }
  if (found.empty()) {
    return std::nullopt;
  }
  if (found.size() > 1) {
    word.fail(fmt::format("for {}, {} could be {}; type more of the name",
                          printable(roster_->name(who).text), quote(name), list_of(found)));
  }
  const std::string path =
      fmt::format("resources.{}{}", found.front(), has_detail ? word.name.substr(dot) : ".left");
  Word in_full = word;
  in_full.name = path;
  return read_sheet_edit(rules, in_full);
}

std::string PoolNames::listed_after(std::string advice, Index who) const {
  Names names;
  for (const auto& pool : pools_of(who)) {
    names.emplace_back(pool.second);
  }
  if (!names.empty()) {
    advice += fmt::format("{} {}'s pools are {}", advice.ends_with('?') ? "" : ";",
                          printable(roster_->name(who).text), list_of(names, "and"));
  }
  return advice;
}

}  // namespace rest
