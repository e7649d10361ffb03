#include "import/merge.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "evaluation/sheet_values.hpp"
#include "import/class_tables.hpp"
#include "import/merge_pools.hpp"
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

class Merger {
 public:
  Merger(const BoundRules& rules, const Vocabulary& vocabulary, const ExternalSheet& sheet,
         Party& party, Index who)
      : rules_(&rules),
        vocabulary_(&vocabulary),
        sheet_(&sheet),
        party_(&party),
        who_(who),
        character_(&party.characters[who]),
        remarks_(sheet.warnings) {}

  std::vector<std::string> merge(bool existed) && {
    set_class();
    set_max_hp(existed);
    set_scores();
    set_tracks();
    set_size();
    merge_features();
    merge_skills();
    merge_proficiencies();
    name_kept("resources", merge_pools(sheet_->pools, character_->resources));
    merge_gear();
    merge_conditions();
    set_hit_points();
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

  void set_max_hp(bool existed) {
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
  }

  /// Comes last, since the rules may raise the maximum by anything on the sheet.
  void set_hit_points() {
    const int most = std::max(character_->max_hp, current_maximum(*rules_, *party_, who_));
    character_->hp = std::clamp(sheet_->hp, 0, most);
    if (character_->hp != sheet_->hp) {
      remark("hit points: the export has {} of {}, which becomes {}", sheet_->hp, most,
             character_->hp);
    }
    character_->temp_hp = sheet_->temp_hp;
  }

  void set_class() {
    const std::vector<ClassLevels>& classes = sheet_->classes;
    if (!classes.empty()) {
      character_->class_name = joined_names(classes);
      character_->level = total_levels(classes);
      const bool listed = classes.size() > 1 && !character_->keeps_as_own("classes");
      character_->classes = listed ? classes : std::vector<ClassLevels>();
    }
    character_->proficiency_bonus = sheet_->proficiency_bonus;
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
                                      {"max_hp_reduction", std::max(0, -sheet_->max_hp_change)},
                                      {"max_hp_bonus", std::max(0, sheet_->max_hp_change)},
                                      {"inspiration", sheet_->inspiration ? 1 : 0}}) {
      if (!set_track(name, value) && value > 0) {
        remark("{} {} is left out: {} does not track it", name, value, printable(rules_->name));
      }
    }
    set_track("armor_bonus", sheet_->armor_bonus);
  }

  void set_size() {
    const auto index = find_key(rules_->word_tracks, "size");
    if (!index || sheet_->size.empty() || character_->keeps_as_own("size")) {
      return;
    }
    const Parameter& track = rules_->word_tracks[*index];
    std::optional<int>& size = character_->word_tracks[*index];
    if (const auto choice = find_key(track.choices, sheet_->size); !choice) {
      remark("the size {} is left out: {} lacks it", sheet_->size, printable(rules_->name));
    } else if (size || track.preset != sheet_->size) {
      size = static_cast<int>(*choice);
    }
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
    NameIndex listed = index_of(*vocabulary_, &BoundRules::skill_id, character_->skills);
    for (const ExternalSheet::Training& training : sheet_->trainings) {
      if (!training.total) {
        continue;
      }
      if (const auto index = listed.find(training.name)) {
        character_->skills[*index].total = *training.total;
      } else {
        listed.add(training.name, size_of(character_->skills));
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

  void merge_features() {
    std::vector<Id> active;
    std::vector<Id> idle;
    for (const ExternalSheet::Trait& trait : sheet_->traits) {
      if (const auto feature = listed_feature(*rules_, trait.name)) {
        (trait.active ? active : idle).push_back(*feature);
      }
    }
    std::vector<Id>& held = character_->features;
    const auto lacks = [](const std::vector<Id>& list, const Id& id) {
      return std::ranges::count(list, id) == 0;
    };
    std::erase_if(held, [&](const Id& id) { return lacks(active, id) && !lacks(idle, id); });
    for (const Id& id : active) {
      if (character_->keeps_as_own("features")) {
        remark("{} is left out: the sheet's 'features' is not a list of names", quote(id.text));
      } else if (lacks(held, id)) {
        held.push_back(id);
      }
    }
    Names kept;
    for (const Id& id : held) {
      if (lacks(active, id)) {
        kept.emplace_back(id.text);
      }
    }
    name_kept("features", kept);
  }

  void merge_gear() {
    std::vector<Item>& held = character_->gear;
    const NameIndex listed = index_of(*vocabulary_, &BoundRules::item_id, held);
    std::vector<bool> settled(held.size());
    std::vector<bool> stays(held.size());
    // A supply that was used up is missing from the export.
    for (const std::string_view supply : supplies) {
      if (const auto index = listed.find(supply); index && !held[*index].die) {
        stays[*index] = std::ranges::any_of(sheet_->items, [&](const auto& stack) {
          return stack.estimated && stack.supply == supply;
        });
        held[*index].count = stays[*index] ? held[*index].count : 0;
        settled[*index] = true;
      }
    }
    for (Item& item : exported_gear()) {
      if (const auto index = listed.find(item.id.text)) {
        Item& old = held[*index];
        old.count = old.die || stays[*index] ? old.count : item.count;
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
      const auto rule = find_key(rules_->conditions, fold(status));
      if (rule || std::ranges::count(standard_conditions, status) > 0) {
        const Id id = rule ? rules_->conditions[*rule].id : Id(status);
        character_->conditions[condition_entry(*character_, id)].held = true;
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
  const Party* party_;
  Index who_;
  Character* character_;
  std::vector<std::string> remarks_;
};

}  // namespace

std::vector<std::string> merge_sheet(const BoundRules& rules, const Vocabulary& vocabulary,
                                     const ExternalSheet& sheet, Party& party, Index who,
                                     bool existed) {
  return Merger(rules, vocabulary, sheet, party, who).merge(existed);
}

}  // namespace rest::importer
