#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "request/word.hpp"
#include "rest/party.hpp"
#include "rest/request.hpp"

namespace rest {

/// The characters that words can name: those of the party who stay, then those who join.
class Roster {
 public:
  explicit Roster(const Party& party);

  /// Takes in each `party:+NAME` and `party:-NAME`, and records them in the request.
  void change(std::span<const Word> words, bool names_join, Request& request);

  [[nodiscard]] Index size() const { return size_of(members_); }
  [[nodiscard]] const Id& name(Index who) const { return members_[who].id(); }
  /// Null for one who joins.
  [[nodiscard]] const Character* sheet(Index who) const { return members_[who].sheet; }

  /// The member whose whole name has this key.
  [[nodiscard]] std::optional<Index> find_exact(const std::string& key) const;
  /// By name, or by a prefix that only one name has.
  [[nodiscard]] std::optional<Index> find(std::string_view name) const;
  /// Why `find` gave nothing.
  [[nodiscard]] std::string explain(std::string_view name) const;
  [[nodiscard]] Index require(std::string_view name, const Word& word) const;

 private:
  struct Member {
    const Character* sheet = nullptr;
    std::optional<Id> joining;

    [[nodiscard]] const Id& id() const { return joining ? *joining : sheet->id; }
  };

  [[nodiscard]] std::vector<Index> matches(std::string_view name) const;
  void join(const Id& name, const Word& word, Request& request);

  const Party* party_;
  std::vector<Member> members_;
  /// A cache of positions by key. It holds the members that searches have passed so far.
  mutable std::unordered_map<std::string, Index> positions_;
};

}  // namespace rest
