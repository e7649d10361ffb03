#include "party/holdings.hpp"

#include <array>
#include <iterator>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "party/keys.hpp"
#include "party/likeness.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using Scope = UnreadKeys::Scope;

/// One element for each member of an object whose keys are ids.
template <class Read>
auto read_each(json::Value object, Read read) {
  std::vector<decltype(read(object))> list;
  list.reserve(static_cast<std::size_t>(std::ranges::distance(json::as_object(object))));
  for (const json::Value member : object) {
    list.push_back(read(member));
  }
  if (const auto repeat = find_repeat(list)) {
    fail_duplicate(*std::next(object.begin(), *repeat));
  }
  return list;
}

/// Gathers each entry that `hint_for` has something to say about.
template <class List, class Hint>
void doubt_entries(json::Value entries, const List& list, UnreadKeys& unread, Hint hint_for) {
  auto next = entries.begin();
  for (const auto& element : list) {
    const json::Value entry = *next++;
    if (std::string hint = hint_for(element.id); !hint.empty()) {
      unread.add(entry, std::move(hint));
    }
  }
}

/// A hint if the rules do not declare this id, but one that it could be taken for.
template <class Declared>
std::string lookalike_hint(const Id& id, const Declared& declared) {
  if (find_key(declared, id.key)) {
    return "";
  }
  const auto like = std::ranges::find_if(declared, [&](const Entry& known) {
    return near_miss(id.key, known.id.key) ||
           (id.key.starts_with(known.id.key) && extends(id.text, known.id.text));
  });
  return like == declared.end() ? "" : fmt::format("did you mean {}?", printable(like->id.text));
}

std::string track_hint(const Track& track) {
  return fmt::format("the rules go by the character's own number {}", printable(track.id.text));
}

/// A misspelt item or skill would count as absent, with no sign of why.
template <class List, class Known>
void refuse_near_misses(json::Value object, const List& list, const Known& known) {
  auto next = object.begin();
  for (const auto& element : list) {
    const json::Value member = *next++;
    if (find_key(known, element.id.key)) {
      continue;
    }
    for (const Entry& entry : known) {
      if (near_miss(element.id.key, entry.id.key) && !find_key(list, entry.id.key)) {
        fail_near_miss(member, entry.id.text);
      }
    }
  }
}

/// A number under another name would pass for the GM's own, and the default would silently stand.
void refuse_other_names(json::Value object, std::string_view absent,
                        std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto member = object.find(name)) {
      fail_at(member->key_where(),
              fmt::format("{} is not read; say how many there are now with \"{}\"",
                          quote(member->key()), absent));
    }
  }
}

int as_die(json::Value value) {
  const auto sides = parse_die(value.text());
  if (!sides) {
    json::fail_kind(value, "a die such as \"d8\"");
  }
  return *sides;
}

Item read_item(json::Value value, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  Item item{.id = rules.item_id(value.key()), .count = 1};
  if (!value.is(json::Kind::object)) {
    item.count = value.is(json::Kind::boolean) ? static_cast<int>(json::as_flag(value))
                                               : json::as_whole(value, 0);
    return item;
  }
  enum : std::uint8_t { count, notches, improved, die, kind, tool };
  static constexpr std::array keys{Key("count", Shape::count),     Key("notches", Shape::number),
                                   Key("improved", Shape::number), Key("die", Shape::dice),
                                   Key("kind", Shape::text),       Key("tool", Shape::text)};
  const auto rule = find_key(rules.items, item.id.key);
  const Scope scope = rule && rules.items[*rule].supply ? Scope::record : Scope::open;
  bool counted = false;
  unread.read(value, scope, keys, [&](std::size_t key, json::Value member) {
    counted = counted || key == count;
    // clang-format off
    switch (key) {
      case count:    item.count = json::as_whole(member, 0); break;
      case notches:  item.notches = json::as_whole(member, 0); break;
      case improved: item.improved = json::as_flag(member); break;
      case die:      item.die = as_die(member); break;
      case kind:     item.kind = json::as_text(member); break;
      default:       item.tool = json::as_text(member);
    }
    // clang-format on
  });
  if (!counted) {
    refuse_other_names(value, "count", {"quantity", "qty", "amount", "left"});
  }
  return item;
}

/// A resource, or hit dice of one size. A plain number is a pool that is full.
Resource read_pool(json::Value value, UnreadKeys& unread) {
  Resource pool;
  if (!value.is(json::Kind::object)) {
    pool.left = pool.max = json::as_whole(value, 0);
    return pool;
  }
  static constexpr std::array keys{Key("left", Shape::count), Key("max", Shape::number),
                                   Key("recharge", Shape::period), Key("regain", Shape::dice)};
  std::array<std::optional<json::Value>, keys.size()> members;
  unread.read(value, Scope::record, keys,
              [&](std::size_t key, json::Value member) { members.at(key) = member; });
  const auto& [left, max, recharge, regain] = members;
  if (!max) {
    fail_at(value.key_where(),
            fmt::format("{} needs 'max', and 'left' if some are spent", quote(value.key())));
  }
  if (!left) {
    refuse_other_names(value, "left", {"current", "remaining", "value", "count", "used", "spent"});
  }
  pool.max = json::as_whole(*max, 0);
  pool.left = left ? json::as_whole(*left, 0, pool.max) : pool.max;
  if (recharge) {
    const auto period = parse_period(recharge->text());
    if (!period) {
      json::fail_kind(*recharge, list_of(period_names));
    }
    pool.recharge = *period;
  }
  if (regain) {
    pool.regain = parse_dice_roll(regain->text());
    if (!pool.regain) {
      json::fail_kind(*regain, fmt::format("a number or up to {} dice, such as \"1d6+1\"",
                                           limits::dice_in_a_roll));
    }
  }
  return pool;
}

Condition read_condition(json::Value value, UnreadKeys& unread) {
  Condition condition;
  if (value.is(json::Kind::object)) {
    static constexpr std::array keys{Key("id", Shape::text), Key("from", Shape::text),
                                     Key("detail", Shape::text)};
    const std::array texts{&condition.id.text, &condition.from, &condition.detail};
    unread.read(value, Scope::open, keys, [&](std::size_t key, json::Value member) {
      *texts.at(key) = json::as_typed(member);
    });
    condition.id.key = fold(condition.id.text);
  } else {
    condition.id = Id(json::as_text(value));
  }
  if (condition.id.text.empty()) {
    fail_at(value.where(), "a condition is a name, or an object with an 'id'");
  }
  return condition;
}

std::vector<std::string> read_texts(json::Value array) {
  if (array.is(json::Kind::string)) {
    return {std::string(array.text())};
  }
  std::vector<std::string> texts;
  for (const json::Value element : json::as_array(array)) {
    texts.emplace_back(json::as_text(element));
  }
  return texts;
}

}  // namespace

std::vector<Item> read_items(json::Value object, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  auto items = read_each(object, [&](json::Value member) { return read_item(member, unread); });
  refuse_near_misses(object, items, rules.items);
  doubt_entries(object, items, unread, [&](const Id& id) {
    const auto like = std::ranges::find_if(rules.items, [&](const ItemRule& rule) {
      return rule.supply && id.key.find(rule.id.key) != std::string::npos &&
             !find_key(items, rule.id.key) && !find_key(rules.items, id.key) &&
             has_words_of(id.text, rule.id.text);
    });
    return like == rules.items.end()
               ? ""
               : fmt::format("it does not count as {}", printable(like->id.text));
  });
  return items;
}

std::vector<Skill> read_skills(json::Value object, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  auto skills = read_each(object, [&](json::Value member) {
    return Skill{rules.skill_id(member.key()), json::as_whole(member)};
  });
  refuse_near_misses(object, skills, rules.skills);
  doubt_entries(object, skills, unread,
                [&](const Id& id) { return lookalike_hint(id, rules.skills); });
  return skills;
}

std::vector<Id> read_proficiencies(json::Value array, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  std::vector<Id> trainings;
  for (const std::string& name : read_names(array)) {
    const Id& id = trainings.emplace_back(rules.training_id(name));
    if (const std::string hint = lookalike_hint(id, rules.skills); !hint.empty()) {
      unread.add(array, fmt::format("for {}, {}", quote(name), hint));
    }
  }
  return trainings;
}

std::vector<Resource> read_resources(json::Value object, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  auto resources = read_each(object, [&](json::Value member) {
    Resource resource = read_pool(member, unread);
    resource.id = Id(member.key());
    return resource;
  });
  doubt_entries(object, resources, unread, [&](const Id& id) -> std::string {
    if (const auto track = find_key(rules.tracks, id.key)) {
      return track_hint(rules.tracks[*track]);
    }
    if (id.key == "hitdice") {
      return "the rules go by the character's own hit_dice";
    }
    const auto item = find_key(rules.items, rules.item_id(id.text).key);
    return item && rules.items[*item].supply ? "a supply belongs in gear" : "";
  });
  return resources;
}

std::vector<Condition> read_conditions(json::Value array, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  std::vector<Condition> conditions;
  for (const json::Value element : json::as_array(array)) {
    conditions.push_back(read_condition(element, unread));
  }
  doubt_entries(array, conditions, unread, [&](const Id& id) -> std::string {
    if (find_key(rules.conditions, id.key)) {
      return "";
    }
    for (const Track& track : rules.tracks) {
      if (has_words_of(id.text, track.id.text)) {
        return track_hint(track);
      }
    }
    return lookalike_hint(id, rules.conditions);
  });
  if (const auto repeat = find_repeat(conditions)) {
    fail_at((*std::next(array.begin(), *repeat)).where(),
            "this condition is listed twice; keep only one");
  }
  return conditions;
}

std::vector<Routine> read_routines(json::Value object, UnreadKeys& unread) {
  const Rules& rules = unread.rules();
  auto routines = read_each(object, [](json::Value member) {
    return Routine{Id(member.key()), read_texts(member), member.where()};
  });
  refuse_near_misses(object, routines, rules.procedures);
  doubt_entries(object, routines, unread, [&](const Id& id) {
    return rules.find_procedure(id.key) != nullptr
               ? ""
               : fmt::format("the procedures are {}", list_of(names_of(rules.procedures), "and"));
  });
  return routines;
}

std::vector<std::string> read_names(json::Value array) {
  if (!array.is(json::Kind::string)) {
    return read_texts(array);
  }
  const auto names = split(array.text(), ',');
  return {names.begin(), names.end()};
}

void read_hit_dice(json::Value value, Character& character, UnreadKeys& unread) {
  if (!value.is(json::Kind::object)) {
    auto written = parse_hit_dice(value.text());
    if (!written) {
      json::fail_kind(value,
                      R"(dice such as "d8" or "5d10+3d6", or { "d10": { "left": 3, "max": 5 } })");
    }
    character.hit_dice = std::move(written->dice);
    character.hit_dice_follow_level = written->follow_level;
    return;
  }
  for (const json::Value member : value) {
    const auto sides = parse_die(member.key());
    if (!sides || std::ssize(character.hit_dice) == limits::dice_in_a_roll) {
      fail_at(member.key_where(),
              fmt::format("{} is not a size of hit die, such as \"d8\"", quote(member.key())));
    }
    if (std::ranges::count(character.hit_dice, *sides, &HitDice::sides) > 0) {
      fail_duplicate(member);
    }
    const Resource pool = read_pool(member, unread);
    character.hit_dice.push_back({*sides, pool.left, pool.max});
  }
  std::ranges::sort(character.hit_dice, std::greater(), &HitDice::sides);
}

}  // namespace rest
