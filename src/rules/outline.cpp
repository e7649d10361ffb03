#include "rules/outline.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "text/json_read.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// Whether a folded key is a key of the language. Those fold by losing their underscores, and
/// this is asked too often at start-up to fold them in full.
bool is_key(std::string_view key, std::string_view name) {
  for (const char c : name) {
    if (c != '_') {
      if (!key.starts_with(c)) {
        return false;
      }
      key.remove_prefix(1);
    }
  }
  return key.empty();
}

/// The name that an error about this word suggests, or the end.
Keys::iterator suggested(std::string_view written, Keys names) {
  const std::string fix = did_you_mean(written, names);
  return std::ranges::find_if(names, [&](const std::string_view& name) {
    return !fix.empty() && did_you_mean(written, {&name, 1}) == fix;
  });
}

Excerpt excerpt_of(std::string_view text, Location where) {
  const std::string_view rest = std::string_view(where.source->text).substr(where.offset);
  const Index quotes = rest.starts_with('"') ? 1 : 0;
  return {text, {where.source, where.offset + quotes}, rest.substr(quotes).data() == text.data()};
}

/// Reports and drops each `null` in something new, where it can remove nothing.
void refuse_removals(Outline& added, Mistakes& mistakes) {
  std::erase_if(added.members, [&](const Outline& member) {
    const bool removes = member.value.is(json::Kind::null);
    if (removes) {
      mistakes.add(member.value.key_where(), "this null has nothing to remove");
    }
    return removes;
  });
  for (Outline& member : added.members) {
    refuse_removals(member, mistakes);
  }
}

void overlay_member(Outline& base, Outline over, Mistakes& mistakes) {
  const auto under = std::ranges::find(base.members, over.key, &Outline::key);
  const bool removes = over.value.is(json::Kind::null);
  if (under != base.members.end()) {
    if (removes) {
      base.members.erase(under);
    } else {
      overlay(*under, std::move(over), mistakes);
    }
  } else if (removes) {
    Names names;
    for (const Outline& member : base.members) {
      names.push_back(member.value.key());
    }
    mistakes.add(over.value.key_where(),
                 fmt::format("there is no {} to remove{}", quote(over.value.key()),
                             did_you_mean(over.value.key(), names)));
  } else {
    refuse_removals(over, mistakes);
    base.members.push_back(std::move(over));
  }
}

}  // namespace

const Outline* Outline::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      members, [&](const Outline& member) { return is_key(member.key, name); });
  return found == members.end() ? nullptr : &*found;
}

const Outline& Outline::require(std::string_view name) const {
  const Outline* const found = find(name);
  if (found == nullptr) {
    fail_at(value.key_where(),
            fmt::format("{} needs '{}'", key.empty() ? "this" : quote(value.key()), name));
  }
  return *found;
}

std::span<const Outline> Outline::entries(std::string_view name) const {
  const Outline* const object = find(name);
  if (object == nullptr) {
    return {};
  }
  json::as_object(object->value);
  return object->members;
}

std::span<const Outline> Outline::one_or_many() const {
  return value.is(json::Kind::array) ? std::span(members) : std::span(this, 1);
}

Excerpt Outline::excerpt() const { return excerpt_of(json::as_typed(value), value.where()); }

Excerpt Outline::key_excerpt() const { return excerpt_of(value.key(), value.key_where()); }

std::string_view Outline::text(std::string_view name) const {
  const Outline* const found = find(name);
  return found == nullptr ? "" : json::as_text(found->value);
}

bool Outline::flag(std::string_view name) const {
  const Outline* const found = find(name);
  return found != nullptr && json::as_flag(found->value);
}

std::size_t Outline::pick(Keys names) const {
  const std::string_view written = json::as_text(value);
  const std::string folded = fold(written);
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return is_key(folded, name); });
  if (found == names.end()) {
    fail_at(value.where(), fmt::format("{} cannot be {}{}", quote(value.key()), quote(written),
                                       suggest(written, names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<std::size_t> Outline::guess(Keys names, Mistakes& mistakes) const {
  std::optional<std::size_t> index;
  mistakes.attempt([&] { index = pick(names); });
  if (const auto meant = index ? names.end() : suggested(value.text(), names);
      meant != names.end()) {
    index = static_cast<std::size_t>(meant - names.begin());
  }
  return index;
}

Outline outline_of(json::Value value, Mistakes& mistakes) {
  Outline outline{.value = value, .key = fold(value.key())};
  const auto size = static_cast<std::size_t>(std::ranges::distance(value));
  if (size > limits::rule_entries) {
    fail_at(value.where(),
            fmt::format("this has more entries than the limit of {}", limits::rule_entries));
  }
  outline.members.reserve(size);
  for (const json::Value member : value) {
    Outline inner = outline_of(member, mistakes);
    if (value.is(json::Kind::object) &&
        std::ranges::find(outline.members, inner.key, &Outline::key) != outline.members.end()) {
      mistakes.add(member.key_where(),
                   fmt::format("duplicate key {}; keep only one", quote(member.key())));
    } else {
      outline.members.push_back(std::move(inner));
    }
  }
  return outline;
}

void overlay(Outline& base, Outline over, Mistakes& mistakes) {
  const bool onto_object = base.value.is(json::Kind::object);
  if (onto_object && over.value.is(json::Kind::object)) {
    for (Outline& member : over.members) {
      overlay_member(base, std::move(member), mistakes);
    }
    return;
  }
  refuse_removals(over, mistakes);
  // A bare number for a named value changes the number and keeps the words around it.
  if (onto_object && base.find("value") != nullptr) {
    over.key = "value";
    overlay_member(base, std::move(over), mistakes);
  } else {
    base = std::move(over);
  }
}

void check_keys(const Outline& object, std::initializer_list<Keys> known, Mistakes& mistakes) {
  static constexpr std::array<std::string_view, 2> prose{"text", "ruling"};
  json::as_object(object.value);
  for (const Outline& member : object.members) {
    const auto lists = [&](Keys keys) {
      return std::ranges::any_of(keys,
                                 [&](std::string_view name) { return is_key(member.key, name); });
    };
    if (lists(prose) || std::ranges::any_of(known, lists)) {
      continue;
    }
    Names names;
    for (const Keys keys : known) {
      names.insert(names.end(), keys.begin(), keys.end());
    }
    names.insert(names.end(), prose.begin(), prose.end());
    mistakes.add(member.value.key_where(),
                 fmt::format("unknown key {}{}", quote(member.value.key()),
                             suggest(member.value.key(), names)));
    if (const auto meant = suggested(member.value.key(), names);
        meant != Keys(names).end() && object.find(*meant) == nullptr) {
      member.key = fold(*meant);
    }
  }
}

void check_beside(const Outline& object, std::string_view key, std::string_view other,
                  Mistakes& mistakes) {
  if (const Outline* const member = object.find(key);
      member != nullptr && object.find(other) == nullptr) {
    mistakes.add(member->value.key_where(), fmt::format("'{}' needs '{}' beside it", key, other));
  }
}

Entry entry_of(const Outline& outline, Mistakes& mistakes) {
  Entry entry{.where = outline.value.key_where()};
  entry.id.text = outline.value.key();
  entry.id.key = outline.key;
  if (entry.id.text.empty() || entry.id.text != printable(entry.id.text)) {
    mistakes.add(entry.where, "an id cannot be empty or hold control characters");
  }
  mistakes.attempt([&] { entry.text = outline.text("text"); });
  mistakes.attempt([&] { entry.ruling = outline.text("ruling"); });
  return entry;
}

}  // namespace rest
