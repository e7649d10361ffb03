#include "party/holdings_writer.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/notation.hpp"
#include "rest/party_file.hpp"
#include "text/json_write.hpp"

namespace rest {
namespace {

using Member = std::optional<json::Value>;

bool is_plain(const Item& item) {
  return item.notches == 0 && !item.improved && !item.die && item.kind.empty() && item.tool.empty();
}

auto contents(const Item& item) {
  return std::tie(item.count, item.notches, item.improved, item.die, item.kind, item.tool);
}
auto contents(const Skill& skill) { return std::tie(skill.total); }
auto contents(const Resource& pool) {
  return std::tie(pool.left, pool.max, pool.recharge, pool.regain);
}
auto contents(const Routine& routine) { return std::tie(routine.words); }
auto contents(const Condition& condition) {
  return std::tie(condition.held, condition.from, condition.detail);
}

template <class T>
bool same(const std::vector<T>& before, const std::vector<T>& after) {
  return std::ranges::equal(before, after, [](const T& left, const T& right) {
    return left.id == right.id && contents(left) == contents(right);
  });
}

/// Calls `changed` with the position in `before`, if any, of each element that is new or differs,
/// and `gone` with the position of each that `after` lacks.
template <class T, class Changed, class Gone>
void compare(const std::vector<T>& before, const std::vector<T>& after, Changed changed,
             Gone gone) {
  std::vector<bool> paired(before.size());
  // Filled only once an element turns out to be new or to have moved.
  std::unordered_multimap<std::string_view, Index> positions;
  for (Index position = 0; position < size_of(after); ++position) {
    const T& now = after[position];
    const auto pairs = [&](Index old) {
      return old < before.size() && !paired[old] && before[old].id == now.id;
    };
    std::optional<Index> old = pairs(position) ? std::optional(position) : std::nullopt;
    if (!old) {
      for (Index other = size_of(positions); other < before.size(); ++other) {
        positions.emplace(before[other].id.key, other);
      }
      if (const auto found = positions.find(now.id.key);
          found != positions.end() && pairs(found->second)) {
        old = found->second;
      }
    }
    if (old) {
      paired[*old] = true;
    }
    if (!old || contents(before[*old]) != contents(now)) {
      changed(old, now);
    }
  }
  for (Index old = 0; old < size_of(before); ++old) {
    if (!paired[old]) {
      gone(old);
    }
  }
}

/// For an object whose keys are ids. `write` gets the object, the member, and the old and new.
template <class T, class Write>
void write_each(Section& parent, std::string_view key, const std::vector<T>& before,
                const std::vector<T>& after, Write write) {
  if (same(before, after)) {
    return;
  }
  parent.within(key, parent.find(key), [&](Section& object) {
    const std::vector<json::Value> members = object.members();
    compare(
        before, after,
        [&](std::optional<Index> old, const T& now) {
          write(object, old ? Member(members[*old]) : Member(), old ? before[*old] : T(), now);
        },
        [&](Index old) { object.erase(members[old]); });
  });
}

void write_item(Section& items, Member member, const Item& before, const Item& after) {
  if (is_plain(after) && !(member && member->is(json::Kind::object))) {
    if (member || after.count > 0) {
      items.put(after.id.text, member, std::to_string(after.count));
    }
    return;
  }
  items.within(after.id.text, member, [&](Section& item) {
    const auto write = [&](std::string_view key, bool changed, const std::string& json) {
      if (changed) {
        item.put(key, json);
      }
    };
    write("count", item.is_new() || before.count != after.count, std::to_string(after.count));
    write("notches", before.notches != after.notches, std::to_string(after.notches));
    write("improved", before.improved != after.improved, after.improved ? "true" : "false");
    write("die", before.die != after.die,
          after.die ? field_json(Part::item_die, *after.die) : "null");
    write("kind", before.kind != after.kind, json::string(after.kind));
    write("tool", before.tool != after.tool, json::string(after.tool));
  });
}

template <class Pool>
void write_pool(Section& pool, const Pool& before, const Pool& after) {
  // A pool with no "left" is full, so a new maximum alone would change what is left.
  if (pool.is_new() || before.left != after.left ||
      (before.max != after.max && !pool.find("left"))) {
    pool.put("left", std::to_string(after.left));
  }
  if (pool.is_new() || before.max != after.max) {
    pool.put("max", std::to_string(after.max));
  }
}

void write_resource(Section& resources, Member member, const Resource& before,
                    const Resource& after) {
  resources.within(after.id.text, member, [&](Section& pool) {
    write_pool(pool, before, after);
    if (!member || before.recharge != after.recharge) {
      pool.put("recharge", json::string(period_names[static_cast<std::size_t>(after.recharge)]));
    }
    if (!after.regain) {
      pool.erase(before.regain ? pool.find("regain") : Member());
    } else if (before.regain != after.regain) {
      pool.put("regain", json::string(format_dice_roll(*after.regain)));
    }
  });
}

/// "d8" or "5d10+3d6", if that says all there is to say.
std::optional<std::string> short_hit_dice(const Character& character) {
  const auto& pools = character.hit_dice;
  if (pools.empty() || std::ranges::any_of(pools, [](const HitDice& pool) {
        return pool.left != pool.max || pool.max == 0 || pool.max > limits::dice_in_a_roll;
      })) {
    return std::nullopt;
  }
  if (character.hit_dice_follow_level && pools.size() == 1 &&
      pools[0].max == std::max(1, character.level.value_or(1))) {
    return fmt::format("d{}", pools[0].sides);
  }
  std::string text;
  for (const HitDice& pool : pools) {
    text += fmt::format("{}{}d{}", text.empty() ? "" : "+", pool.max, pool.sides);
  }
  return text;
}

void write_pools(Section& pools, const std::vector<HitDice>& before,
                 const std::vector<HitDice>& after) {
  const std::vector<json::Value> members = pools.members();
  const auto member_of = [&](int sides) {
    const auto found = std::ranges::find(
        members, sides, [](json::Value member) { return parse_die(member.key()); });
    return found == members.end() ? Member() : *found;
  };
  for (const HitDice& now : after) {
    const auto found = std::ranges::find(before, now.sides, &HitDice::sides);
    const HitDice old = found == before.end() ? HitDice() : *found;
    if (pools.is_new() || old != now) {
      pools.within("d" + std::to_string(now.sides), member_of(now.sides),
                   [&](Section& pool) { write_pool(pool, old, now); });
    }
  }
  for (const HitDice& old : before) {
    if (std::ranges::count(after, old.sides, &HitDice::sides) == 0) {
      pools.erase(member_of(old.sides));
    }
  }
}

std::string condition_json(const Condition& condition) {
  if (condition.from.empty() && condition.detail.empty()) {
    return json::string(condition.id.text);
  }
  const auto member = [](std::string_view key, const std::string& text) {
    return text.empty() ? "" : fmt::format(", \"{}\": {}", key, json::string(text));
  };
  return fmt::format("{{ \"id\": {}{}{} }}", json::string(condition.id.text),
                     member("from", condition.from), member("detail", condition.detail));
}

}  // namespace

void write_items(Section& parent, std::string_view key, const std::vector<Item>& before,
                 const std::vector<Item>& after) {
  write_each(parent, key, before, after, write_item);
}

void write_skills(Section& sheet, const Character& before, const Character& after) {
  write_each(sheet, "skills", before.skills, after.skills,
             [](Section& skills, Member member, const Skill& /*old*/, const Skill& now) {
               skills.put(now.id.text, member, std::to_string(now.total));
             });
}

void write_resources(Section& sheet, const Character& before, const Character& after) {
  write_each(sheet, "resources", before.resources, after.resources, write_resource);
}

void write_routines(Section& sheet, const Character& before, const Character& after) {
  write_each(sheet, "routine", before.routines, after.routines,
             [](Section& routines, Member member, const Routine& /*old*/, const Routine& now) {
               routines.put(now.id.text, member, json::strings(now.words));
             });
}

void write_hit_dice(Section& sheet, const Character& before, const Character& after) {
  const bool count_may_shift = before.hit_dice_follow_level && before.level != after.level;
  if (before.hit_dice == after.hit_dice && !count_may_shift &&
      before.hit_dice_follow_level == after.hit_dice_follow_level) {
    return;
  }
  const Member member = sheet.find("hit_dice");
  const auto text = member && member->is(json::Kind::object) ? std::nullopt : short_hit_dice(after);
  if (!text) {
    sheet.within("hit_dice", member,
                 [&](Section& pools) { write_pools(pools, before.hit_dice, after.hit_dice); });
  } else if (text != short_hit_dice(before)) {
    sheet.put("hit_dice", member, json::string(*text));
  }
}

void write_conditions(Section& sheet, const Character& before, const Character& after) {
  if (same(before.conditions, after.conditions)) {
    return;
  }
  const Member array = sheet.find("conditions");
  const bool in_file = array && array->is(json::Kind::array);
  const auto elements =
      in_file ? std::vector<json::Value>(array->begin(), array->end()) : std::vector<json::Value>();
  const auto erase = [&](Index old) { sheet.patch().erase(*array, elements[old]); };
  std::vector<std::string> added;
  compare(
      before.conditions, after.conditions,
      [&](std::optional<Index> old, const Condition& now) {
        if (old && now.held) {
          sheet.patch().replace(elements[*old], condition_json(now));
        } else if (old) {
          erase(*old);
        } else if (now.held && in_file) {
          sheet.patch().append(*array, "", condition_json(now));
        } else if (now.held) {
          added.push_back(condition_json(now));
        }
      },
      erase);
  if (!added.empty()) {
    sheet.put("conditions", array, fmt::format("[{}]", fmt::join(added, ", ")));
  }
}

}  // namespace rest
