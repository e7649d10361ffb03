#include "request/sheet_builder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "model/recharge.hpp"
#include "request/edits.hpp"
#include "text/shell.hpp"

namespace rest {
namespace {

bool sets_field(const Edit& edit, Field field) {
  const auto* const number = std::get_if<Edit::Number>(&edit.what);
  return number != nullptr && number->field == field;
}

bool gives_class_or_level(const Edit& edit) {
  const auto* const text = std::get_if<Edit::Text>(&edit.what);
  return sets_field(edit, Field::level) || std::holds_alternative<ClassLevels>(edit.what) ||
         (text != nullptr && text->spec == find_field<Character>("class"));
}

bool may_change_grants(const Edit& edit) {
  const auto* const list = std::get_if<Edit::List>(&edit.what);
  return gives_class_or_level(edit) || sets_field(edit, Field::half_points) ||
         sets_field(edit, Field::proficiency_bonus) ||
         (list != nullptr && list->spec->shape == Shape::features);
}

const Resource* find_pool(const Grants& grants, const Id& id) {
  const auto found = find_key(grants.pools, id.key);
  return found ? &grants.pools[*found] : nullptr;
}

}  // namespace

SheetBuilder::SheetBuilder(const BoundRules& rules, Party& party, Journal& journal,
                           NumberEdits& numbers, std::span<const Edit> edits)
    : rules_(&rules), party_(&party), journal_(&journal), numbers_(&numbers) {
  const auto grants_nothing = [](const Feature& feature) { return feature.grants.empty(); };
  if (rules.classes.empty() && std::ranges::all_of(rules.features, grants_nothing)) {
    return;
  }
  for (const Edit& edit : edits) {
    if (may_change_grants(edit) && !(edit.for_all && party.characters[edit.who].dead())) {
      Sheet& sheet = sheets_[edit.who];
      sheet.cause = &edit;
      sheet.gives_class = sheet.gives_class || gives_class_or_level(edit);
    }
  }
  for (const Edit& edit : edits) {
    if (const auto sheet = sheets_.find(edit.who); sheet != sheets_.end()) {
      note_by_hand(edit, sheet->second);
    }
  }
  for (auto& [who, sheet] : sheets_) {
    sheet.old_grants = grants_to(rules, party, who);
    sheet.old_dice = party.characters[who].hit_dice;
  }
}

void SheetBuilder::note_by_hand(const Edit& edit, Sheet& sheet) {
  sheet.gives_hit_dice |= std::holds_alternative<WrittenHitDice>(edit.what);
  if (const auto* const number = std::get_if<Edit::Number>(&edit.what)) {
    const auto sizes = [&](Field left, Field max) {
      return number->field == max || (number->field == left && number->maximum);
    };
    sheet.gives_hit_dice |= sizes(Field::dice_left, Field::dice_max);
    sheet.gives_hit_points |= sizes(Field::hp, Field::max_hp);
    if (sizes(Field::resource_left, Field::resource_max)) {
      sheet.sized_pools.insert(number->id.key);
    }
  }
}

bool SheetBuilder::waits_for(const Edit& edit) const {
  return sheets_.empty() || may_change_grants(edit);
}

void SheetBuilder::build() {
  if (!sheets_.empty()) {
    numbers_->apply_limits();
  }
  for (auto& [who, sheet] : sheets_) {
    const Grants grants = grants_to(*rules_, *party_, who);
    const std::vector<ClassLevels> classes = party_->characters[who].class_levels();
    if (std::ranges::count(classes, 0, &ClassLevels::levels) > 0) {
      // Levels that are not known take nothing away.
      sheet.old_grants = grants;
    }
    build_hit_dice(sheet, grants);
    remove_pools(sheet, grants);
    for (const Resource& pool : grants.pools) {
      build_pool(sheet, pool);
    }
    build_hit_points(sheet, grants);
  }
}

void SheetBuilder::build_hit_dice(const Sheet& sheet, const Grants& grants) {
  const auto same_size = [](const HitDice& left, const HitDice& right) {
    return left.sides == right.sides && left.max == right.max;
  };
  const bool as_granted = sheet.old_dice.empty() ||
                          std::ranges::equal(sheet.old_dice, sheet.old_grants.hit_dice, same_size);
  if (!sheet.gives_class || sheet.gives_hit_dice || !as_granted || grants.hit_dice.empty()) {
    return;
  }
  WrittenHitDice dice{grants.hit_dice};
  for (HitDice& pool : dice.dice) {
    if (const auto old = std::ranges::find(sheet.old_dice, pool.sides, &HitDice::sides);
        old != sheet.old_dice.end()) {
      pool.left = std::max(0, pool.max - (old->max - old->left));
    }
  }
  dice.follow_level =
      dice.dice.size() == 1 && party_->characters[sheet.cause->who].hit_dice_follow_level;
  numbers_->apply(*sheet.cause, dice);
}

/// No pool of the character has been edited yet, so their positions may still change.
void SheetBuilder::remove_pools(const Sheet& sheet, const Grants& grants) {
  Character& character = party_->characters[sheet.cause->who];
  for (const Resource& old : sheet.old_grants.pools) {
    const auto index = find_granted(*rules_, character, old.id);
    if (index && find_pool(grants, old.id) == nullptr &&
        character.resources[*index].max == old.max) {
      const std::string& name = character.resources[*index].id.text;
      record_rewrite(*journal_, sheet.cause->who,
                     {"resources." + name,
                      {fmt::format("{}/{}", character.resources[*index].left, old.max)},
                      {}});
      character.resources.erase(character.resources.begin() + *index);
    }
  }
}

void SheetBuilder::build_pool(const Sheet& sheet, const Resource& granted) {
  const Index who = sheet.cause->who;
  std::vector<Resource>& pools = party_->characters[who].resources;
  const Resource* const old = find_pool(sheet.old_grants, granted.id);
  const auto found = find_granted(*rules_, party_->characters[who], granted.id);
  if (!found && !sheet.gives_class && old != nullptr && *old == granted) {
    return;
  }
  const Index index = found.value_or(size_of(pools));
  Resource& pool =
      found ? pools[index]
            : pools.emplace_back(Resource{.id = granted.id, .recharge = granted.recharge});
  if (old != nullptr && pool.recharge == old->recharge) {
    record_rewrite(*journal_, who,
                   {"resources." + pool.id.text + ".recharge",
                    {to_text(pool.recharge)},
                    {to_text(granted.recharge)}});
    pool.recharge = granted.recharge;
  }
  if (!found ||
      (old != nullptr && pool.max == old->max && !sheet.sized_pools.contains(pool.id.key))) {
    const int spent = pool.max - pool.left;
    numbers_->assign(*sheet.cause, {who, Field::resource_max, index}, granted.max);
    numbers_->assign(*sheet.cause, {who, Field::resource_left, index},
                     std::max(0, granted.max - spent));
  }
}

void SheetBuilder::build_hit_points(const Sheet& sheet, const Grants& grants) {
  const Edit& cause = *sheet.cause;
  const std::optional<int> old = sheet.old_grants.hit_points;
  const Character& character = party_->characters[cause.who];
  const bool is_new = character.where.source == nullptr && character.max_hp == 0;
  if (grants.hit_points && !sheet.gives_hit_points) {
    if (is_new) {
      numbers_->assign(cause, {cause.who, Field::max_hp}, *grants.hit_points);
      numbers_->assign(cause, {cause.who, Field::hp}, *grants.hit_points);
    } else if (const int more = *grants.hit_points - old.value_or(*grants.hit_points); more != 0) {
      const std::string change = fmt::format("max_hp{}={}", more > 0 ? '+' : '-', std::abs(more));
      numbers_->note(cause, word_for(cause.who, change) + " would give the average hit points");
    }
  }
  for (const std::string& word : lacking_words(*rules_, *party_, cause.who)) {
    numbers_->note(cause, "needs " + word_for(cause.who, word) + " for all that the rules grant");
  }
}

std::string SheetBuilder::word_for(Index who, const std::string& what) const {
  return shell_word(name_in_words(party_->characters[who]) + ":" + what);
}

}  // namespace rest
