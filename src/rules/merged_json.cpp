#include "rules/merged_json.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "text/fold.hpp"
#include "text/json_read.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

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
void refuse_removals(MergedJson& added, Diagnostics& diagnostics) {
  std::erase_if(added.members, [&](const MergedJson& member) {
    const bool removes = member.value.is(json::Kind::null);
    if (removes) {
      diagnostics.add(member.value.key_where(), "this null has nothing to remove");
    }
    return removes;
  });
  for (MergedJson& member : added.members) {
    if (!member.members.empty()) {
      refuse_removals(member, diagnostics);
    }
  }
}

void overlay_member(MergedJson& base, MergedJson over, Diagnostics& diagnostics, int depth) {
  const auto under = std::ranges::find(base.members, over.key, &MergedJson::key);
  const bool removes = over.value.is(json::Kind::null);
  if (under != base.members.end()) {
    if (removes) {
      base.members.erase(under);
    } else {
      overlay(*under, std::move(over), diagnostics, depth + 1);
    }
  } else if (removes) {
    Names names;
    for (const MergedJson& member : base.members) {
      names.push_back(member.value.key());
    }
    diagnostics.add(over.value.key_where(),
                    fmt::format("there is no {} to remove{}", quote(over.value.key()),
                                did_you_mean(over.value.key(), names)));
  } else {
    refuse_removals(over, diagnostics);
    base.members.push_back(std::move(over));
  }
}

void add_members(MergedJson& node, Diagnostics& diagnostics) {
  const auto size = static_cast<std::size_t>(std::ranges::distance(node.value));
  if (size > limits::rule_entries) {
    fail_at(node.value.where(),
            fmt::format("this has more entries than the limit of {}", limits::rule_entries));
  }
  node.members.reserve(size);
  // Rows are checked as ranges, since "1-2" and "12" fold alike.
  const bool keys_must_differ = node.value.is(json::Kind::object) && !same_text(node.key, "rows");
  for (const json::Value value : node.value) {
    MergedJson& member = node.members.emplace_back(MergedJson{value, fold(value.key())});
    if (!value.empty()) {
      add_members(member, diagnostics);
    }
    const auto has_its_key = [&](const MergedJson& other) {
      return same_text(other.key, member.key);
    };
    if (keys_must_differ &&
        std::any_of(node.members.begin(), node.members.end() - 1, has_its_key)) {
      diagnostics.add(value.key_where(),
                      fmt::format("duplicate key {}; keep only one", quote(value.key())));
      node.members.pop_back();
    }
  }
}

}  // namespace

const MergedJson* MergedJson::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      members, [&](const MergedJson& member) { return folds_to(name, member.key); });
  return found == members.end() ? nullptr : &*found;
}

const MergedJson& MergedJson::require(std::string_view name) const {
  const MergedJson* const found = find(name);
  if (found == nullptr) {
    fail_at(value.key_where(),
            fmt::format("{} needs '{}'", key.empty() ? "this" : quote(value.key()), name));
  }
  return *found;
}

std::span<const MergedJson> MergedJson::entries(std::string_view name) const {
  const MergedJson* const object = find(name);
  if (object == nullptr) {
    return {};
  }
  json::as_object(object->value);
  return object->members;
}

std::span<const MergedJson> MergedJson::one_or_many() const {
  return value.is(json::Kind::array) ? std::span(members) : std::span(this, 1);
}

Id MergedJson::id() const { return Id(json::as_text(value)); }

Id MergedJson::key_id() const {
  Id id;
  id.text = value.key();
  id.key = key;
  return id;
}

Excerpt MergedJson::excerpt() const { return excerpt_of(json::as_typed(value), value.where()); }

Excerpt MergedJson::key_excerpt() const { return excerpt_of(value.key(), value.key_where()); }

std::string_view MergedJson::text(std::string_view name) const {
  const MergedJson* const found = find(name);
  return found == nullptr ? "" : json::as_text(found->value);
}

bool MergedJson::flag(std::string_view name) const {
  const MergedJson* const found = find(name);
  return found != nullptr && json::as_flag(found->value);
}

std::size_t MergedJson::pick(Keys names) const {
  const std::string_view written = json::as_text(value);
  const std::string folded = fold(written);
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return folds_to(name, folded); });
  if (found == names.end()) {
    fail_at(value.where(), fmt::format("{} cannot be {}{}", quote(value.key()), quote(written),
                                       suggest(written, names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<std::size_t> MergedJson::guess(Keys names, Diagnostics& diagnostics) const {
  std::optional<std::size_t> index;
  diagnostics.attempt([&] { index = pick(names); });
  if (const auto meant = index ? names.end() : suggested(value.text(), names);
      meant != names.end()) {
    index = static_cast<std::size_t>(meant - names.begin());
  }
  return index;
}

MergedJson to_merged_json(json::Value value, Diagnostics& diagnostics) {
  MergedJson node{.value = value, .key = fold(value.key())};
  add_members(node, diagnostics);
  return node;
}

void overlay(MergedJson& base, MergedJson over, Diagnostics& diagnostics, int depth) {
  const bool onto_object = base.value.is(json::Kind::object);
  // The order of results, the ranges of rows and a granted recharge make sense only as a whole.
  const bool whole = ((base.key == "results" || base.key == "rows") && depth == 3) ||
                     (base.key == "recharge" && depth == 5);
  if (onto_object && over.value.is(json::Kind::object) && !whole) {
    // A procedure's usual length belongs with the hours that it was written for.
    if (depth == 2 && over.find("hours") != nullptr) {
      std::erase_if(base.members, [](const MergedJson& old) { return old.key == "usualhours"; });
    }
    for (MergedJson& member : over.members) {
      overlay_member(base, std::move(member), diagnostics, depth);
    }
    return;
  }
  refuse_removals(over, diagnostics);
  // A bare number for a named value changes the number and keeps the words around it.
  if (onto_object && base.find("value") != nullptr) {
    over.key = "value";
    overlay_member(base, std::move(over), diagnostics, depth);
  } else {
    base = std::move(over);
  }
}

void check_keys(const MergedJson& object, std::initializer_list<Keys> known,
                Diagnostics& diagnostics) {
  static constexpr std::array<std::string_view, 2> prose{"text", "ruling"};
  static constexpr std::array<std::string_view, 3> effect_only{"on", "each", "times"};
  json::as_object(object.value);
  for (const MergedJson& member : object.members) {
    const auto lists = [&](Keys keys) {
      return std::ranges::any_of(keys,
                                 [&](std::string_view name) { return folds_to(name, member.key); });
    };
    if (std::ranges::any_of(known, lists) || lists(prose)) {
      continue;
    }
    Names names;
    for (const Keys keys : known) {
      names.insert(names.end(), keys.begin(), keys.end());
    }
    if (lists(effect_only) && std::ranges::find(names, "do") != names.end()) {
      diagnostics.add(
          member.value.key_where(),
          fmt::format(R"('{}' is for an effect; put it in a block inside "do")", member.key));
      continue;
    }
    names.insert(names.end(), prose.begin(), prose.end());
    diagnostics.add(member.value.key_where(),
                    fmt::format("unknown key {}{}", quote(member.value.key()),
                                suggest(member.value.key(), names)));
    if (const auto meant = suggested(member.value.key(), names);
        meant != Keys(names).end() && object.find(*meant) == nullptr) {
      member.key = fold(*meant);
    }
  }
}

void check_beside(const MergedJson& object, std::string_view key, std::string_view other,
                  Diagnostics& diagnostics) {
  if (const MergedJson* const member = object.find(key);
      member != nullptr && object.find(other) == nullptr) {
    diagnostics.add(member->value.key_where(),
                    fmt::format("'{}' needs '{}' beside it", key, other));
  }
}

Prominence prominence_of(const MergedJson& object) {
  static constexpr std::array<std::string_view, 3> names{"usual", "headline", "verbose"};
  const MergedJson* const show = object.find("show");
  return show != nullptr ? static_cast<Prominence>(show->pick(names)) : Prominence::usual;
}

Entry entry_of(const MergedJson& node, Diagnostics& diagnostics) {
  Entry entry{.id = node.key_id(), .where = node.value.key_where()};
  if (entry.id.text.empty() || entry.id.text != printable(entry.id.text)) {
    diagnostics.add(entry.where, "an id cannot be empty or hold control characters");
  }
  diagnostics.attempt([&] { entry.text = node.text("text"); });
  diagnostics.attempt([&] { entry.ruling = node.text("ruling"); });
  return entry;
}

}  // namespace rest
