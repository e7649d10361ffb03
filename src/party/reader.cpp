// Reads a party from its JSON.

#include <array>
#include <functional>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "party/entry_hints.hpp"
#include "party/entry_lists.hpp"
#include "party/party_json.hpp"
#include "party/sheet_fields.hpp"
#include "party/values.hpp"
#include "rest/party_file.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// Reads records by the table of fields. There is one `read` for each type of member.
///
/// A list gets one element for each entry, in the file's order, which is how the writer finds an
/// element's bytes again. Only hit dice are sorted.
class PartyReader {
 public:
  PartyReader(const BoundRules& rules, json::Value party)
      : rules_(&rules),
        party_keys_(party_keys(rules)),
        character_keys_(character_keys(rules)),
        ability_keys_(ability_keys(rules)),
        unread_(rules, party, party_keys_, character_keys_) {}

  Party read_party(json::Value object) && {
    Party party{.setting = std::vector<std::optional<int>>(rules_->inputs.size()),
                .tracks = std::vector<int>(rules_->shared_tracks.size())};
    read_record(object, KeyScope::outer, party);
    for (const auto& [who, hp] : above_max_hp_) {
      party.characters[who].hp = parse_whole(hp.text()).value_or(0);
    }
    for (const auto& [who, hp] : above_max_hp_) {
      party.characters[who].hp = json::as_whole(
          hp, 0, std::max(party.characters[who].max_hp, current_maximum(*rules_, party, who)));
    }
    party.unread = std::move(unread_).take();
    return party;
  }

 private:
  /// `other_counts` are names that people give to the record's count, and that are refused.
  template <class Record>
  void read_record(json::Value object, KeyScope scope, Record& record,
                   std::initializer_list<std::string_view> other_counts = {}) {
    constexpr bool is_character = std::same_as<Record, Character>;
    constexpr std::span<const FieldSpec> fields = fields_of<Record>;
    std::array<std::optional<json::Value>, fields.size()> given;
    const std::vector<Key>& inner_keys = is_character ? character_keys_ : keys_of<Record>();
    const std::vector<Key>& keys = std::same_as<Record, Party> ? party_keys_ : inner_keys;
    unread_.read(object, scope, keys, [&](const Key& key, json::Value value) {
      given[static_cast<std::size_t>(key.spec - fields.data())] = value;
      if constexpr (is_character) {
        if (value.key() != key.name) {
          record.spellings.emplace_back(value.key());
        }
      }
      if (!key.spec->maximum) {
        visit_field(*key.spec, [&](auto& member) { this->read(key, value, member); }, record);
      }
    });
    for (std::size_t row = 0; row < fields.size(); ++row) {
      if (!given[row] && fields[row].has(field_flag::required)) {
        if constexpr (is_character) {
          fail_missing(object, record, fields[row]);
        } else {
          fail_missing(object, fields[row]);
        }
      }
    }
    for (std::size_t row = 0; row < fields.size(); ++row) {
      if (!given[row] && fields[row].shape == Shape::count) {
        refuse_other_names(object, fields[row], other_counts);
      }
      if (fields[row].field == Field::hp &&
          parse_whole(given[row]->text()) > maximum_in(record, fields[row])) {
        above_max_hp_.emplace_back(characters_read_, *given[row]);
      } else if (fields[row].maximum) {
        read_left(fields[row], given[row], record);
      }
    }
  }

  /// What is left of a pool is read once its maximum is known. If it is not given, the pool is
  /// full.
  template <class Record>
  static void read_left(const FieldSpec& spec, std::optional<json::Value> value, Record& record) {
    const int most = maximum_in(record, spec);
    visit_field(
        spec,
        [&]<class T>([[maybe_unused]] T& left) {
          if constexpr (std::same_as<T, int>) {
            left = value ? json::as_whole(*value, spec.min, most) : most;
          }
        },
        record);
  }

  template <StoredNumber Number>
  static void read(const Key& key, json::Value value, Number& number) {
    number = static_cast<Number>(read_number(*key.spec, value));
  }

  static void read(const Key& key, json::Value value, std::string& text) {
    text = read_text(*key.spec, value);
  }

  static void read(const Key& key, json::Value value, Id& id) {
    id = Id(read_text(*key.spec, value));
    if (const auto problem = key.spec->is_of<Character>() ? name_problem(id) : std::nullopt) {
      fail_at(value.where(), *problem);
    }
  }

  static void read(const Key& /*key*/, json::Value value, Recharge& recharge) {
    recharge = read_recharge(value);
  }

  void read(const Key& /*key*/, json::Value value, std::optional<Duration>& duration) {
    duration = parse_duration(value.text());
    if (!duration) {
      const bool has_figure = value.text().find_first_of("0123456789") != std::string_view::npos;
      unread_.add(value,
                  has_figure ? fmt::format("it would count down as {}", duration_forms) : "");
    }
  }

  void read(const Key& /*key*/, json::Value value, std::vector<Batch>& batches) {
    if (auto read = parse_batches(value)) {
      batches = *std::move(read);
    } else {
      unread_.add(value,
                  value.is(json::Kind::array) ? R"(a batch is { "count": 2, "lasts": "3d" })" : "");
    }
  }

  static void read(const Key& /*key*/, json::Value value, std::optional<DiceRoll>& roll) {
    roll = read_dice_roll(value);
  }

  template <class Number>
  void read(const Key& key, json::Value object, PerAbility<Number>& numbers) {
    const auto given = read_per_ability(*key.spec, object, ability_keys_, unread_);
    for (Index ability = 0; ability < size_of(given); ++ability) {
      if (given[ability]) {
        numbers[ability] = given[ability].value_or(0);
      }
    }
  }

  /// The party's setting, or one of a character's words.
  void read(const Key& key, json::Value value, std::vector<std::optional<int>>& values) {
    if (key.shape == Shape::setting) {
      values = read_setting(value, unread_);
    } else {
      take(key, read_choice(rules_->word_tracks[key.index], value, unread_), values[key.index]);
    }
  }

  void read(const Key& key, json::Value value, std::vector<int>& tracks) {
    take(key, read_track(rules_->track(*key.spec->field, key.index), value, unread_),
         tracks[key.index]);
  }

  void read(const Key& key, json::Value value, std::vector<ClassLevels>& classes) {
    take(key, read_classes(value, unread_), classes);
  }

  /// A value that could not be read is the GM's own.
  template <class T, class Member>
  void take(const Key& key, std::optional<T> value, Member& member) {
    if (value) {
      T read = *std::move(value);
      member = std::move(read);
    } else {
      own_keys_.emplace_back(key.name);
    }
  }

  static void read(const Key& key, json::Value value,
                   std::vector<std::vector<std::string>>& lists) {
    lists[key.index] = read_names(value);
  }

  void read(const Key& key, json::Value value, std::vector<Id>& ids) {
    if (key.shape == Shape::features) {
      take(key, read_features(value, unread_), ids);
      return;
    }
    for (const std::string& name : read_names(value)) {
      const Id& id = ids.emplace_back(rules_->training_id(name));
      if (const std::string hint = entry_hint(*rules_, Skill{id}); !hint.empty()) {
        unread_.add(value, fmt::format("for {}, {}", quote(name), hint));
      }
    }
  }

  void read(const Key& /*key*/, json::Value object, std::vector<Item>& items) {
    items = read_entries(json::as_object(object), &PartyReader::read_item);
    check_entries(object, items, rules_->items, items);
  }

  void read(const Key& /*key*/, json::Value object, std::vector<Skill>& skills) {
    skills = read_entries(json::as_object(object), &PartyReader::read_skill);
    check_entries(object, skills, rules_->skills);
  }

  void read(const Key& /*key*/, json::Value object, std::vector<Resource>& resources) {
    resources = read_entries(json::as_object(object), &PartyReader::read_resource);
    check_entries(object, resources, std::span<const Entry>());
  }

  void read(const Key& /*key*/, json::Value array, std::vector<Condition>& conditions) {
    conditions = read_entries(json::as_array(array), &PartyReader::read_condition);
    check_entries(array, conditions, std::span<const Entry>());
  }

  void read(const Key& /*key*/, json::Value object, std::vector<Routine>& routines) {
    routines = read_entries(json::as_object(object), [](const PartyReader*, json::Value entry) {
      return Routine{Id(entry.key()), read_texts(entry), entry.where()};
    });
    check_entries(object, routines, rules_->procedures);
  }

  void read(const Key& /*key*/, json::Value array, std::vector<Character>& characters) {
    const auto count = std::ranges::distance(json::as_array(array));
    if (std::cmp_greater(count, limits::characters)) {
      fail_at(array.where(), fmt::format("these are {} characters, and the limit is {}", count,
                                         limits::characters));
    }
    characters = read_entries(array, &PartyReader::read_character);
  }

  void read(const Key& /*key*/, json::Value value, std::vector<HitDice>& dice) {
    if (!value.is(json::Kind::object)) {
      auto written = parse_hit_dice(value.text());
      if (!written) {
        json::fail_kind(
            value, R"(dice such as "d8" or "5d10+3d6", or { "d10": { "left": 3, "max": 5 } })");
      }
      dice = std::move(written->dice);
      dice_follow_level_ = written->follow_level;
      return;
    }
    for (const json::Value member : value) {
      const auto sides = parse_die(member.key());
      if (!sides || std::ssize(dice) == limits::dice_in_a_roll) {
        fail_at(member.key_where(),
                fmt::format("{} is not a size of hit die, such as \"d8\"", quote(member.key())));
      }
      if (std::ranges::count(dice, *sides, &HitDice::sides) > 0) {
        fail_duplicate(member);
      }
      const Resource pool = read_resource(member);
      dice.push_back({*sides, pool.left, pool.max});
    }
    std::ranges::sort(dice, std::greater(), &HitDice::sides);
  }

  /// One element for each entry of an object or an array. No two may have the same name.
  template <class Read, class T = std::invoke_result_t<Read, PartyReader*, json::Value>>
  std::vector<T> read_entries(json::Value entries, Read read_entry) {
    std::vector<T> list;
    list.reserve(static_cast<std::size_t>(std::ranges::distance(entries)));
    for (const json::Value entry : entries) {
      list.push_back(std::invoke(read_entry, this, entry));
    }
    if (const auto repeat = find_repeat(list)) {
      const json::Value entry = *std::next(entries.begin(), *repeat);
      if constexpr (std::same_as<T, Character>) {
        fail_at(entry.find("name").value_or(entry).where(),
                fmt::format("two characters are called {}; names must differ in more than case and "
                            "punctuation",
                            quote(list[*repeat].id.text)));
      } else if constexpr (std::same_as<T, Condition>) {
        fail_at(entry.where(), "this condition is listed twice; keep only one");
      } else {
        fail_duplicate(entry);
      }
    }
    return list;
  }

  /// Refuses a misspelling of what the rules declare, which would count as absent with no sign of
  /// why, and gathers each `entry_hint`.
  template <class List, class Declared, class... Context>
  void check_entries(json::Value entries, const List& list, const Declared& declared,
                     const Context&... context) {
    auto next = entries.begin();
    for (const auto& element : list) {
      const json::Value entry = *next++;
      if (!find_key(declared, element.id.key)) {
        for (const Entry& known : declared) {
          if (near_miss(element.id.key, known.id.key) && !find_key(list, known.id.key)) {
            fail_near_miss(entry, known.id.text);
          }
        }
      }
      if (std::string hint = entry_hint(*rules_, element, context...); !hint.empty()) {
        unread_.add(entry, std::move(hint));
      }
    }
  }

  Item read_item(json::Value value) {
    Item item{.id = rules_->item_id(value.key()), .count = 1};
    if (value.is(json::Kind::object)) {
      const auto rule = find_key(rules_->items, item.id.key);
      read_record(value, rule && rules_->items[*rule].supply ? KeyScope::record : KeyScope::open,
                  item, {"quantity", "qty", "amount", "left"});
    } else {
      item.count = value.is(json::Kind::boolean) ? static_cast<int>(json::as_flag(value))
                                                 : read_number(spec_of(Field::item_count), value);
    }
    return item;
  }

  [[nodiscard]] Skill read_skill(json::Value value) const {
    return {rules_->skill_id(value.key()), read_number(spec_of(Field::skill), value)};
  }

  /// A plain number is a pool that is full.
  Resource read_resource(json::Value value) {
    Resource pool{.id = Id(value.key())};
    if (value.is(json::Kind::object)) {
      read_record(value, KeyScope::record, pool,
                  {"current", "remaining", "value", "count", "used", "spent"});
    } else {
      pool.left = pool.max = read_number(spec_of(Field::resource_max), value);
    }
    return pool;
  }

  Condition read_condition(json::Value value) {
    Condition condition;
    if (value.is(json::Kind::object)) {
      read_record(value, KeyScope::open, condition);
    } else {
      condition.id = Id(json::as_text(value));
    }
    if (condition.id.text.empty()) {
      fail_at(value.where(), "a condition is a name, or an object with an 'id'");
    }
    return condition;
  }

  Character read_character(json::Value sheet) {
    Character character = new_character(*rules_, "");
    character.where = sheet.where();
    read_record(sheet, KeyScope::outer, character);
    ++characters_read_;
    character.own_keys = std::exchange(own_keys_, {});
    settle_classes(sheet, character, unread_);
    character.hit_dice_follow_level = std::exchange(dice_follow_level_, false);
    match_hit_dice_to_level(character);
    // Printed sheets write "1d8" for a die that comes once a level.
    if (character.level > 1 && character.hit_dice.size() == 1 && character.hit_dice[0].max == 1) {
      if (const auto dice = sheet.find("hitdice"); dice && dice->is(json::Kind::string)) {
        unread_.add(*dice, fmt::format(R"(this is one die in all; "d{}" is one for each level)",
                                       character.hit_dice[0].sides));
      }
    }
    return character;
  }

  const BoundRules* rules_;
  std::vector<Key> party_keys_;
  std::vector<Key> character_keys_;
  std::vector<Key> ability_keys_;
  UnreadKeys unread_;
  Index characters_read_ = 0;
  /// Whose `hp` is more than their `max_hp`. The rules' maximum may allow it, but needs the party.
  std::vector<std::pair<Index, json::Value>> above_max_hp_;
  /// Of the sheet that is being read.
  std::vector<Id> own_keys_;
  /// The sheet that is being read gave only the size of its hit die.
  bool dice_follow_level_ = false;
};

}  // namespace

Party PartyFile::read(const BoundRules& rules) const {
  Party party = PartyReader(rules, json_->party).read_party(json_->party);
  party.source = json_->document->source();
  return party;
}

}  // namespace rest
