// Changes the bytes of a party file no more than it takes to read as the new party.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/fields.hpp"
#include "model/notation.hpp"
#include "model/recharge.hpp"
#include "party/entry_lists.hpp"
#include "party/object_writer.hpp"
#include "party/party_json.hpp"
#include "party/values.hpp"
#include "rest/party_file.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

using Member = std::optional<json::Value>;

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

std::string setting_json(const Parameter& input, int value) {
  if (input.kind == Parameter::Kind::flag) {
    return value != 0 ? "true" : "false";
  }
  const std::string typed = format_value(input, value);
  return input.kind != Parameter::Kind::choice && parse_whole(typed) ? typed : json::string(typed);
}

template <class T>
bool may_differ(const T& before, const T& after) {
  return before != after;
}
bool may_differ(const Id& before, const Id& after) { return before.text != after.text; }
/// Characters are compared field by field, as they are written.
bool may_differ(const std::vector<Character>& /*before*/, const std::vector<Character>& /*after*/) {
  return true;
}

/// Whether a field must be written even if its value has not changed.
template <class Record>
bool must_write(const ObjectWriter& out, const FieldSpec& spec, const Record& before,
                const Record& after) {
  if (out.is_new()) {
    // A recharge is spelt out for a new pool, so that the GM sees what was assumed.
    return spec.has(field_flag::required) || spec.shape == Shape::count ||
           (spec.shape == Shape::period && !out.replaces_short_form());
  }
  if constexpr (std::same_as<Record, Character>) {
    // The file may have left these to follow from its classes.
    if (before.classes != after.classes &&
        (spec.field == Field::level || spec.name.text() == "class")) {
      return true;
    }
  }
  // A pool that does not say what is left is full, so a new maximum alone would change that too.
  if (!spec.maximum || maximum_in(before, spec) == maximum_in(after, spec)) {
    return false;
  }
  const Member left = out.find(spec.name.text());
  return !left || left->is(json::Kind::null);
}

/// Writes the differences between records, by the table of fields. There is one `write` for each
/// type of member, which is called only if the member is to be written.
class DifferenceWriter {
 public:
  explicit DifferenceWriter(const BoundRules& rules) : rules_(&rules) {}

  template <class Record>
  void write_record(ObjectWriter& out, const Record& before, const Record& after) const {
    for (const FieldSpec& spec : fields_of<Record>) {
      const auto write_member = [&](const auto& old, const auto& now) {
        this->write_if_needed(out, spec, old, now, before, after);
      };
      visit_field(spec, write_member, before, after);
    }
  }

 private:
  template <class T, class Record>
  void write_if_needed(ObjectWriter& out, const FieldSpec& spec, const T& old, const T& now,
                       const Record& before, const Record& after) const {
    if constexpr (std::same_as<T, std::vector<HitDice>>) {
      write_hit_dice(out, spec, before, after);
    } else if (may_differ(old, now) || must_write(out, spec, before, after)) {
      write(out, spec, old, now);
    }
  }

  template <StoredNumber Number>
  static void write(ObjectWriter& out, const FieldSpec& spec, Number /*before*/, Number after) {
    if (const std::optional<int> now = after) {
      out.put(spec.name.text(), spec.field ? field_json(*spec.field, *now) : std::to_string(*now));
    } else {
      out.erase(out.find(spec.name.text()));
    }
  }

  static void write(ObjectWriter& out, const FieldSpec& spec, const Recharge& /*before*/,
                    const Recharge& after) {
    out.put(spec.name.text(), recharge_json(after));
  }

  static void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<Batch>& /*before*/,
                    const std::vector<Batch>& after) {
    if (after.empty()) {
      out.erase(out.find(spec.name.text()));
    } else {
      out.put(spec.name.text(), batches_json(after));
    }
  }

  template <class T>
    requires WrittenAsText<T> || std::same_as<T, std::optional<Duration>>
  static void write(ObjectWriter& out, const FieldSpec& spec, const T& /*before*/, const T& after) {
    if (const std::string text = to_text(after); !text.empty() || spec.shape == Shape::text) {
      out.put(spec.name.text(), json::string(text));
    } else {
      out.erase(out.find(spec.name.text()));
    }
  }

  static void write(ObjectWriter& out, const FieldSpec& spec, const Id& /*before*/,
                    const Id& after) {
    out.put(spec.name.text(), json::string(after.text));
  }

  template <class Number>
  void write(ObjectWriter& out, const FieldSpec& spec, const PerAbility<Number>& before,
             const PerAbility<Number>& after) const {
    out.within(spec.name.text(), [&](ObjectWriter& numbers) {
      for (Index index = 0; index < size_of(after); ++index) {
        if (before[index] == after[index]) {
          continue;
        }
        const AbilityRule& ability = rules_->abilities[index];
        Member member = numbers.find(ability.id.text);
        for (const Id& spelling : ability.spellings) {
          const Member other = numbers.find(spelling.text);
          member = other && (!member || member->is(json::Kind::null)) ? other : member;
        }
        if (const std::optional<int> now = after[index]) {
          numbers.put(ability.id.text, member, field_json(*spec.field, *now));
        } else {
          numbers.erase(member);
        }
      }
    });
  }

  /// The party's setting, or a character's words.
  void write(ObjectWriter& out, const FieldSpec& spec,
             const std::vector<std::optional<int>>& before,
             const std::vector<std::optional<int>>& after) const {
    const auto write_values = [&](ObjectWriter& object, const std::vector<Parameter>& parameters) {
      for (Index index = 0; index < size_of(after); ++index) {
        const Parameter& parameter = parameters[index];
        if (before[index] != after[index] && after[index]) {
          object.put(parameter.id.text, setting_json(parameter, *after[index]));
        } else if (before[index] != after[index]) {
          object.erase(object.find(parameter.id.text));
        }
      }
    };
    if (spec.shape == Shape::setting) {
      out.within(spec.name.text(),
                 [&](ObjectWriter& setting) { write_values(setting, rules_->inputs); });
    } else {
      write_values(out, rules_->word_tracks);
    }
  }

  void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<int>& before,
             const std::vector<int>& after) const {
    for (Index track = 0; track < size_of(after); ++track) {
      if (before[track] != after[track]) {
        out.put(rules_->track(*spec.field, track).id.text, std::to_string(after[track]));
      }
    }
  }

  void write(ObjectWriter& out, const FieldSpec& /*field*/,
             const std::vector<std::vector<std::string>>& before,
             const std::vector<std::vector<std::string>>& after) const {
    for (Index list = 0; list < size_of(after); ++list) {
      if (before[list] != after[list]) {
        out.put(rules_->lists[list].id.text, json::strings(after[list]));
      }
    }
  }

  static void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<Id>& /*before*/,
                    const std::vector<Id>& after) {
    Names names(after.size());
    std::ranges::transform(after, names.begin(), &Id::text);
    out.put(spec.name.text(), json::strings(names));
  }

  /// An object whose keys are ids.
  template <class T>
  void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<T>& before,
             const std::vector<T>& after) const {
    if (spec.shape == Shape::classes && after.empty()) {
      out.erase(out.find(spec.name.text()));
      return;
    }
    out.within(spec.name.text(), [&](ObjectWriter& object) {
      const std::vector<json::Value> members = object.members();
      const auto changed = [&](std::optional<Index> old, const T& now) {
        write_entry(object, old ? Member(members[*old]) : Member(), old ? before[*old] : T(), now);
      };
      compare(before, after, changed, [&](Index old) { object.erase(members[old]); });
    });
  }

  void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<Condition>& before,
             const std::vector<Condition>& after) const {
    const Member array = out.find(spec.name.text());
    const bool in_file = array && array->is(json::Kind::array);
    const auto elements = in_file ? std::vector<json::Value>(array->begin(), array->end())
                                  : std::vector<json::Value>();
    const auto erase = [&](Index old) { out.patch().erase(*array, elements[old]); };
    std::vector<std::string> added;
    const auto changed = [&](std::optional<Index> old, const Condition& now) {
      if (old && now.held && (before[*old].lasts || now.lasts) &&
          elements[*old].is(json::Kind::object)) {
        // A timer changes often, and the GM's own keys beside it must stay.
        ObjectWriter object(out.patch(), elements[*old]);
        write_record(object, before[*old], now);
      } else if (old && now.held) {
        out.patch().replace(elements[*old], condition_json(out.patch(), now));
      } else if (old) {
        erase(*old);
      } else if (now.held && in_file) {
        out.patch().append(*array, "", condition_json(out.patch(), now));
      } else if (now.held) {
        added.push_back(condition_json(out.patch(), now));
      }
    };
    compare(before, after, changed, erase);
    if (!added.empty()) {
      out.put(spec.name.text(), array, fmt::format("[{}]", fmt::join(added, ", ")));
    }
  }

  /// Those who stay keep their order, and those who join come last.
  void write(ObjectWriter& out, const FieldSpec& spec, const std::vector<Character>& before,
             const std::vector<Character>& after) const {
    const json::Value array = *out.find(spec.name.text());
    auto now = after.begin();
    auto old = before.begin();
    for (const json::Value element : array) {
      if (now != after.end() && now->where.source != nullptr &&
          now->where.offset == old->where.offset) {
        ObjectWriter sheet(out.patch(), element);
        write_record(sheet, *old, *now++);
      } else {
        out.patch().erase(array, element);
      }
      ++old;
    }
    for (; now != after.end(); ++now) {
      ObjectWriter sheet(out.patch(), std::nullopt);
      write_record(sheet, new_character(*rules_, ""), *now);
      out.patch().append(array, "", sheet.new_json("\n\t", "\n"));
    }
  }

  void write_hit_dice(ObjectWriter& out, const FieldSpec& spec, const Character& before,
                      const Character& after) const {
    const bool count_may_shift = before.hit_dice_follow_level && before.level != after.level;
    if (before.hit_dice == after.hit_dice && !count_may_shift &&
        before.hit_dice_follow_level == after.hit_dice_follow_level) {
      return;
    }
    const Member member = out.find(spec.name.text());
    const auto text =
        member && member->is(json::Kind::object) ? std::nullopt : short_hit_dice(after);
    if (!text) {
      out.within(spec.name.text(), member,
                 [&](ObjectWriter& pools) { write_pools(pools, before.hit_dice, after.hit_dice); });
    } else if (text != short_hit_dice(before)) {
      out.put(spec.name.text(), member, json::string(*text));
    }
  }

  void write_pools(ObjectWriter& pools, const std::vector<HitDice>& before,
                   const std::vector<HitDice>& after) const {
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
                     [&](ObjectWriter& pool) { write_record(pool, old, now); });
      }
    }
    for (const HitDice& old : before) {
      if (std::ranges::count(after, old.sides, &HitDice::sides) == 0) {
        pools.erase(member_of(old.sides));
      }
    }
  }

  void write_entry(ObjectWriter& out, Member member, const Item& before, const Item& after) const {
    if (after != Item{after.id, after.count} || (member && member->is(json::Kind::object))) {
      out.within(after.id.text, member,
                 [&](ObjectWriter& item) { write_record(item, before, after); });
    } else if (member || after.count > 0) {
      out.put(after.id.text, member, std::to_string(after.count));
    }
  }

  void write_entry(ObjectWriter& out, Member member, const Resource& before,
                   const Resource& after) const {
    out.within(after.id.text, member,
               [&](ObjectWriter& pool) { write_record(pool, before, after); });
  }

  static void write_entry(ObjectWriter& out, Member member, const Skill& /*before*/,
                          const Skill& after) {
    out.put(after.id.text, member, std::to_string(after.total));
  }

  static void write_entry(ObjectWriter& out, Member member, const ClassLevels& /*before*/,
                          const ClassLevels& after) {
    out.put(after.id.text, member, std::to_string(after.levels));
  }

  static void write_entry(ObjectWriter& out, Member member, const Routine& /*before*/,
                          const Routine& after) {
    out.put(after.id.text, member, json::strings(after.words));
  }

  [[nodiscard]] std::string condition_json(Patch& patch, const Condition& condition) const {
    if (condition == Condition{condition.id}) {
      return json::string(condition.id.text);
    }
    ObjectWriter object(patch, std::nullopt);
    write_record(object, Condition(), condition);
    return object.new_json(" ", " ");
  }

  const BoundRules* rules_;
};

}  // namespace

std::string PartyFile::party_json(const BoundRules& rules, const Party& before,
                                  const Party& after) const {
  Patch patch(json_->party);
  ObjectWriter out(patch, json_->party);
  DifferenceWriter(rules).write_record(out, before, after);
  return std::move(patch).apply();
}

}  // namespace rest
