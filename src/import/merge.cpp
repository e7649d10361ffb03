#include "import/merge.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "import/names.hpp"
#include "model/notation.hpp"
#include "rest/field_ref.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::importer {
namespace {

template <class List>
NameIndex index_of(const Vocabulary& vocabulary, IdOf id_of, const List& list) {
  NameIndex names(vocabulary, id_of);
  for (Index index = 0; index < size_of(list); ++index) {
    names.add(list[index].id.text, index);
  }
  return names;
}

bool is_slots(const Resource& resource) {
  return resource.id.key == "pactslots" || resource.id.key.starts_with("spellslots");
}

class Merger {
 public:
  Merger(const BoundRules& rules, const Vocabulary& vocabulary, const ExternalSheet& sheet,
         Character& character)
      : rules_(&rules),
        vocabulary_(&vocabulary),
        sheet_(&sheet),
        character_(&character),
        remarks_(sheet.warnings) {}

  std::vector<std::string> merge(bool existed) && {
    set_class();
    set_hit_points(existed);
    set_scores();
    set_tracks();
    merge_skills();
    merge_proficiencies();
    merge_resources();
    merge_gear();
    merge_conditions();
    return std::move(remarks_);
  }

 private:
  template <class... Args>
  void remark(fmt::format_string<Args...> format, Args&&... args) {
    remarks_.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  void name_kept(std::string_view what, const Names& kept) {
    if (!kept.empty()) {
      remark("kept {} that the export lacks: {}", what, list_of(kept, "and"));
    }
  }

  void set_hit_points(bool existed) {
    constexpr std::string_view cause =
        "cannot work out the hit point maximum, which needs a CON score and the hit points of "
        "every "
        "class level";
    if (sheet_->max_hp) {
      character_->max_hp = *sheet_->max_hp;
    } else if (existed) {
      remark("{}; it stays {}", cause, character_->max_hp);
    } else {
      throw Error(Fault::invalid_file,
                  fmt::format("{}: {}; finish the sheet in {}, or type in a maximum there",
                              printable(sheet_->file), cause, sheet_->tool));
    }
    character_->hp = std::clamp(sheet_->hp, 0, character_->max_hp);
    if (character_->hp != sheet_->hp) {
      remark("hit points: the export has {} of {}, which becomes {}", sheet_->hp,
             character_->max_hp, character_->hp);
    }
    character_->temp_hp = sheet_->temp_hp;
  }

  void set_class() {
    if (sheet_->level) {
      character_->class_name = sheet_->class_name;
      character_->level = sheet_->level;
      // Levels that were given by hand last while they still add up.
      if (joined_names(character_->classes) != sheet_->class_name ||
          total_levels(character_->classes) != sheet_->level) {
        character_->classes.clear();
      }
      character_->proficiency_bonus = sheet_->proficiency_bonus;
    }
    if (!sheet_->hit_dice.empty()) {
      character_->hit_dice = sheet_->hit_dice;
      character_->hit_dice_follow_level = false;
    }
  }

  void set_scores() {
    const Formula& modifier = rules_->values[rules_->modifier].formula;
    // Such a score plays the part of a modifier, so a CON of 14 would heal 14 more.
    const bool added_whole =
        modifier.op == Op::name && modifier.id == rules_->values[rules_->score].id;
    for (Index ability = 0; ability < size_of(ExternalSheet::abilities); ++ability) {
      const auto own = rules_->find_ability(ExternalSheet::abilities.at(ability));
      if (!own) {
        continue;
      }
      const auto score = sheet_->scores.at(ability);
      auto& half_points = character_->half_points.at(*own);
      if (score && !(added_whole && half_points)) {
        half_points = 2 * (added_whole ? std::max(0, modifier_of(*score)) : *score);
        character_->saves.at(*own) = sheet_->saves.at(ability);
      }
    }
    if (added_whole) {
      remark("{} adds a score as it is, so any that the sheet lacked is {}'s modifier, at least 0",
             printable(rules_->name), sheet_->tool);
    }
  }

  /// False if the rules keep no such number.
  bool set_track(std::string_view name, int value) {
    const auto index = find_key(rules_->tracks, fold(name));
    if (!index || character_->keeps_as_own(fold(name))) {
      return false;
    }
    const Track& track = rules_->tracks[*index];
    const int kept = character_->tracks[*index] = std::clamp(value, track.min, track.max);
    if (kept != value) {
      remark("{}: the export has {}, which becomes {}", name, value, kept);
    }
    return true;
  }

  void set_tracks() {
    for (const auto& [name, value] : {std::pair{"exhaustion", sheet_->exhaustion},
                                      std::pair{"max_hp_reduction", sheet_->max_hp_reduction}}) {
      if (!set_track(name, value) && value > 0) {
        remark("{} {} is left out: {} does not track it", name, value, printable(rules_->name));
      }
    }
    set_track("armor_bonus", sheet_->armor_bonus);
  }

  /// The sheet's items as gear, with the stacks of each item added up.
  std::vector<Item> exported_gear() {
    std::vector<Item> gear;
    NameIndex stacks(*vocabulary_, &BoundRules::item_id);
    for (const ExternalSheet::ItemStack& stack : sheet_->items) {
      const bool known = vocabulary_->knows_item(stack.name);
      if (stack.incidental && !known) {
        continue;
      }
      // Some system may tell "fresh rations" from rations.
      const bool apart =
          known && std::ranges::count(vocabulary_->keys_of(stack.name, &BoundRules::item_id),
                                      fold(stack.supply)) == 0;
      const std::string name = stack.supply.empty() || apart ? vocabulary_->disambiguate(stack.name)
                                                             : std::string(stack.supply);
      const Index index = stacks.find(name).value_or(size_of(gear));
      if (index == gear.size()) {
        stacks.add(name, index);
        gear.push_back({.id = rules_->item_id(name), .kind = std::string(stack.kind)});
      }
      gear[index].count = std::min(gear[index].count + stack.count, limits::number + 1);
    }
    for (Item& item : gear) {
      if (item.count > limits::number) {
        item.count = limits::number;
        remark("{} stops at the limit of {}", quote(item.id.text), limits::number);
      }
    }
    return gear;
  }

  void merge_skills() {
    const NameIndex listed = index_of(*vocabulary_, &BoundRules::skill_id, character_->skills);
    for (const ExternalSheet::Training& training : sheet_->trainings) {
      if (!training.total) {
        continue;
      }
      if (const auto index = listed.find(training.name)) {
        character_->skills[*index].total = *training.total;
      } else {
        character_->skills.push_back({rules_->skill_id(training.name), *training.total});
      }
    }
  }

  void merge_proficiencies() {
    std::vector<Id>& held = character_->proficiencies;
    NameIndex untrained(*vocabulary_, &BoundRules::training_id);
    for (const ExternalSheet::Training& training : sheet_->trainings) {
      if (!training.proficient) {
        untrained.add(training.name, 0);
      }
    }
    std::erase_if(held, [&](const Id& id) { return untrained.find(id.text).has_value(); });
    NameIndex listed(*vocabulary_, &BoundRules::training_id);
    for (const Id& id : held) {
      listed.add(id.text, 0);
    }
    for (const ExternalSheet::Training& training : sheet_->trainings) {
      if (training.proficient && !listed.find(training.name)) {
        listed.add(training.name, 0);
        held.push_back(rules_->training_id(training.name));
      }
    }
  }

  void merge_resources() {
    std::unordered_map<std::string_view, const Resource*> exported;
    for (const Resource& resource : sheet_->resources) {
      exported.emplace(resource.id.key, &resource);
    }
    std::vector<Resource>& held = character_->resources;
    // The export settles which slots there are. Any other resource may be the GM's own.
    std::erase_if(
        held, [&](const Resource& old) { return is_slots(old) && !exported.contains(old.id.key); });
    Names kept;
    for (Resource& old : held) {
      if (const auto found = exported.extract(old.id.key)) {
        const Resource& now = *found.mapped();
        old = {old.id, now.left, now.max, now.recharge, now.regain};
      } else {
        kept.emplace_back(old.id.text);
      }
    }
    name_kept("resources", kept);
    for (const Resource& resource : sheet_->resources) {
      if (exported.contains(resource.id.key)) {
        held.push_back(resource);
      }
    }
  }

  void merge_gear() {
    std::vector<Item>& held = character_->gear;
    const NameIndex listed = index_of(*vocabulary_, &BoundRules::item_id, held);
    std::vector<bool> settled(held.size());
    // A supply that was used up is missing from the export.
    for (const std::string_view supply : supplies) {
      if (const auto index = listed.find(supply); index && !held[*index].die) {
        held[*index].count = 0;
        settled[*index] = true;
      }
    }
    for (Item& item : exported_gear()) {
      if (const auto index = listed.find(item.id.text)) {
        Item& old = held[*index];
        old.count = old.die ? old.count : item.count;
        settled[*index] = true;
      } else if (item.count > 0) {
        held.push_back(std::move(item));
      }
    }
    Names kept;
    for (Index index = 0; index < settled.size(); ++index) {
      if (!settled[index] && (held[index].count > 0 || held[index].die)) {
        kept.emplace_back(held[index].id.text);
      }
    }
    name_kept("gear", kept);
  }

  void merge_conditions() {
    Names kept;
    for (const Condition& held : character_->conditions) {
      if (std::ranges::count(sheet_->conditions, held.id.key, fold) == 0) {
        kept.emplace_back(held.id.text);
      }
    }
    name_kept("conditions", kept);
    Names unknown;
    for (const std::string& status : sheet_->conditions) {
      if (const auto rule = find_key(rules_->conditions, fold(status))) {
        character_->conditions[condition_entry(*character_, rules_->conditions[*rule].id)].held =
            true;
      } else if (!character_->has(fold(status))) {
        unknown.emplace_back(status);
      }
    }
    if (!unknown.empty()) {
      remark("left out conditions that {} lacks: {}", printable(rules_->name),
             list_of(unknown, "and"));
    }
  }

  const BoundRules* rules_;
  const Vocabulary* vocabulary_;
  const ExternalSheet* sheet_;
  Character* character_;
  std::vector<std::string> remarks_;
};

}  // namespace

std::vector<std::string> merge_sheet(const BoundRules& rules, const Vocabulary& vocabulary,
                                     const ExternalSheet& sheet, Character& character,
                                     bool existed) {
  return Merger(rules, vocabulary, sheet, character).merge(existed);
}

}  // namespace rest::importer
