#include "request/roster.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "rest/party_file.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {

Roster::Roster(const Party& party) : party_(&party) {
  members_.reserve(party.characters.size());
  for (const Character& character : party.characters) {
    members_.push_back({&character});
  }
}

void Roster::change(std::span<const Word> words, bool names_join, Request& request) {
  bool about_party = false;
  for (const Word& word : words) {
    const Id who(word.who.value_or(""));
    about_party = word.who ? who.key == "party" : about_party && word.sign != 0;
    if (about_party && word.sign == '+') {
      join(Id(word.name), word, request);
    } else if (about_party && word.sign == '-') {
      const auto leaver = members_.begin() + require(word.name, word);
      if (leaver->sheet == nullptr) {
        word.fail("they have only just joined");
      }
      request.leaving.push_back(static_cast<Index>(leaver->sheet - party_->characters.data()));
      const auto gone = static_cast<Index>(leaver - members_.begin());
      positions_.erase(leaver->id().key);
      for (auto& [key, position] : positions_) {
        position -= position > gone ? 1 : 0;
      }
      members_.erase(leaver);
    } else if (names_join && !name_problem(who) && !find_exact(who.key)) {
      join(who, word, request);
    }
  }
}

void Roster::join(const Id& name, const Word& word, Request& request) {
  if (const auto problem = name_problem(name)) {
    word.fail(*problem);
  }
  if (find_exact(name.key)) {
    word.fail(fmt::format("{} is in the party already", printable(name.text)));
  }
  if (members_.size() == limits::characters) {
    word.fail(fmt::format("the party is at the limit of {} characters", limits::characters));
  }
  members_.push_back({.joining = name});
  request.joining.push_back(name);
}

std::optional<Index> Roster::find_exact(const std::string& key) const {
  if (const auto known = positions_.find(key); known != positions_.end()) {
    return known->second;
  }
  for (Index who = size_of(positions_); who < size(); ++who) {
    positions_.emplace(name(who).key, who);
    if (name(who).key == key) {
      return who;
    }
  }
  return std::nullopt;
}

std::vector<Index> Roster::matches(std::string_view name) const {
  const std::string key = fold(name);
  if (const auto who = find_exact(key)) {
    return {*who};
  }
  std::vector<Index> found;
  for (Index who = 0; who < size() && !key.empty(); ++who) {
    if (this->name(who).key.starts_with(key)) {
      found.push_back(who);
    }
  }
  return found;
}

std::optional<Index> Roster::find(std::string_view name) const {
  const std::vector<Index> found = matches(name);
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::string Roster::explain(std::string_view name) const {
  Names names;
  for (const Index who : matches(name)) {
    names.emplace_back(this->name(who).text);
  }
  if (!names.empty()) {
    return fmt::format("{} could be {}; type more of the name", quote(name), list_of(names));
  }
  for (const Member& member : members_) {
    names.emplace_back(member.id().text);
  }
  const std::string fix = suggest(name, names);
  names = {"all", "party", "stock", "setting"};
  const std::string other = did_you_mean(name, names);
  return fmt::format("nobody in the party is called {}{}", quote(name),
                     other.empty() || fix.ends_with('?') || name_problem(Id(name)) ? fix : other);
}

Index Roster::require(std::string_view name, const Word& word) const {
  const auto who = find(name);
  if (!who) {
    word.fail(explain(name));
  }
  return *who;
}

}  // namespace rest
