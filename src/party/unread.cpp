#include "party/unread.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "party/similarity.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// "notes" is set aside for the GM, and keys such as "$schema" and "_comment" for tools and people.
bool is_set_aside(std::string_view key) {
  return fold(key) == "notes" || key.starts_with('$') || key.starts_with('_');
}

/// Whether reading it could change nothing: `"dead": false`, or `"inventory": []`.
bool is_blank(json::Value value) {
  const bool list = value.is(json::Kind::object) || value.is(json::Kind::array);
  return list ? value.empty() : parse_flag(value.text()) == false;
}

template <class Test>
Names names_where(std::span<const Key> keys, Test test) {
  Names names;
  for (const Key& key : keys) {
    if (test(key)) {
      names.push_back(key.name);
    }
  }
  return names;
}

/// The known keys of an object that a member may stand for. The strongest sign comes first.
Names likely_keys(const BoundRules& rules, json::Value object, KeyScope scope,
                  std::span<const Key> known, json::Value member) {
  const std::string_view name = member.key();
  const auto absent = [&](const Key& key) {
    const auto value = object.find(key.folded);
    return !value || value->is(json::Kind::null);
  };
  const auto by_name = [&](const Key& key) {
    return could_fill(key.shape, member) &&
           (extends(name, key.name) ||
            ((has_words_of(name, key.name) || has_words_of(key.name, name)) && absent(key)));
  };
  const auto by_value = [&](const Key& key) {
    return scope != KeyScope::open && is_typical_of(rules, key, member);
  };
  const auto by_value_for_default = [&](const Key& key) { return by_value(key) && absent(key); };
  const auto as_second_list = [&](const Key& key) {
    return scope == KeyScope::outer && key.shape != Shape::hit_dice && by_value(key);
  };
  Names names = names_where(known, by_name);
  names = names.empty() ? names_where(known, by_value_for_default) : names;
  return names.empty() ? names_where(known, as_second_list) : names;
}

}  // namespace

std::string UnreadKeys::misplaced(std::span<const Key> known, json::Value member) const {
  const std::string_view name = member.key();
  const bool on_sheet = known.data() == sheet_keys_.data();
  const std::span<const Key> others = on_sheet ? party_keys_ : sheet_keys_;
  const std::string_view owner = on_sheet ? "the party" : "a character";
  const auto holder = [&](std::span<const Key> keys, bool exact) {
    const Names holders = names_where(
        keys, [&](const Key& key) { return is_kept_in(*rules_, key.shape, name, exact); });
    return holders.empty() ? "" : std::string(holders.front());
  };
  if (const Key* const key = match_key(name, others); key != nullptr && !key->lenient) {
    return fmt::format("it belongs to {}", owner);
  }
  for (const bool exact : {true, false}) {
    if (const std::string key = holder(known, exact); !key.empty()) {
      return fmt::format("it belongs in {}", key);
    }
  }
  if (const std::string key = holder(others, true); !key.empty()) {
    return fmt::format("it belongs in {}'s {}", owner, key);
  }
  Names inside = names_of(rules_->tracks);
  std::erase_if(inside, [&](std::string_view track) { return !member.find(fold(track)); });
  return inside.empty() ? "" : fmt::format("move {} out of it", list_of(inside, "and"));
}

void UnreadKeys::add_unknown(json::Value object, KeyScope scope, std::span<const Key> known,
                             json::Value member) {
  if (found_.size() == limits::unread_keys || member.is(json::Kind::null) ||
      is_set_aside(member.key())) {
    return;
  }
  std::string hint;
  if (known.data() != sheet_keys_.data() || !is_blank(member)) {
    if (const Names likely = likely_keys(*rules_, object, scope, known, member); !likely.empty()) {
      hint = fmt::format("did you mean {}?", list_of(likely));
    }
    if (std::string place = scope == KeyScope::outer ? misplaced(known, member) : "";
        !place.empty()) {
      hint = std::move(place);
    }
  }
  if (hint.empty() && scope == KeyScope::closed) {
    hint = fmt::format("{} has no such thing", printable(rules_->name));
  }
  add(member, std::move(hint));
}

void UnreadKeys::add(json::Value value, std::string hint) {
  if (found_.size() == limits::unread_keys) {
    return;
  }
  Unread& unread = found_.emplace_back(Unread{.hint = std::move(hint)});
  const auto leads_to_it = [&](json::Value inner) { return inner.node().end >= value.node().end; };
  for (json::Value outer = party_; &outer.node() != &value.node();) {
    const json::Value inner = *std::ranges::find_if(outer, leads_to_it);
    if (outer.is(json::Kind::array) && unread.who.empty()) {
      // The only list that is reached outside a character is that of the characters.
      unread.who = inner.find("name").value_or(inner).text();
      unread.field.clear();
    } else {
      unread.field += unread.field.empty() ? "" : ".";
      unread.field +=
          outer.is(json::Kind::array) ? inner.find("id").value_or(inner).text() : inner.key();
    }
    outer = inner;
  }
}

}  // namespace rest
