#include "engine/changes.hpp"

#include <algorithm>

#include "rules/walk.hpp"
#include "text/overloaded.hpp"

namespace rest {
namespace {

bool is_item_part(Part part) { return part >= Part::item_count && part <= Part::item_die; }

/// Whether a need asks that an argument's item be on a sheet. Making room for it would meet that.
bool must_be_listed(const Choice& choice, Index argument) {
  return std::ranges::any_of(choice.block().needs, [&](const Need& need) {
    return need.met.op == Op::given &&
           need.met.operands[0].reference.kind == Reference::Kind::argument &&
           need.met.operands[0].reference.index == argument;
  });
}

}  // namespace

Changes::Changes(const Situation& situation, Party& party, bool fights)
    : situation_(&situation), party_(&party), scratch_raised_(situation.rules->scratch.size()) {
  const Rules& rules = *situation.rules;
  const auto note_block = [&](const Block& block, const Choice* choice) {
    if (block.uses) {
      note_spending(*block.uses);
    }
    for_each_effect(block, [&](const Effect& effect) { note(effect, choice); });
  };
  for (const Index step : situation.procedure->steps) {
    note_block(rules.steps[step].block, nullptr);
  }
  for (const Choice& choice : situation.choices) {
    note_block(choice.block(), &choice);
  }
  touch(Part::day, 0, "", true);
  if (fights) {
    touch(Part::hp, 0, "", true);
    touch(Part::temp_hp, 0, "", true);
    for (const ConditionRule& condition : rules.conditions) {
      note_condition(condition.id, true);
    }
  }
}

bool Changes::can_change(Place place) const {
  if (any_item_ && is_item_part(place.part)) {
    return true;
  }
  const auto covers = [&](const Touch& touch) {
    if (touch.part != place.part) {
      return false;
    }
    switch (place.part) {
      case Part::track:
      case Part::damage:
        return touch.index == place.index;
      case Part::item_count:
        return touch.key == party_->items_of(place.owner)[place.index].id.key;
      case Part::condition:
        return touch.key == party_->characters[place.owner].conditions[place.index].id.key;
      default:
        return true;
    }
  };
  const auto found = std::ranges::find_if(touches_, covers);
  return found != touches_.end() && (found->raised || get(*party_, place) != 0);
}

bool Changes::touch(Part part, Index index, std::string_view key, bool raised) {
  const auto found = std::ranges::find_if(touches_, [&](const Touch& other) {
    return other.part == part && other.index == index && other.key == key;
  });
  if (found == touches_.end()) {
    touches_.push_back({part, index, std::string(key), raised});
    return true;
  }
  return raised && !std::exchange(found->raised, true);
}

void Changes::note(const Effect& effect, const Choice* choice) {
  const Rules& rules = *situation_->rules;
  if (effect.into) {
    scratch_raised_[*effect.into] = true;
  }
  std::visit(Overloaded{[&](const Effect::Change& change) { note(change, choice); },
                        [&](const Effect::Give& give) {
                          note_condition(rules.conditions[give.condition].id, true);
                        },
                        [&](const Effect::Remove& remove) {
                          for (const Index condition : remove.conditions) {
                            note_condition(rules.conditions[condition].id, false);
                          }
                        },
                        [&](const Effect::Spend& spend) {
                          if (spend.sources.empty()) {
                            touch(Part::dice_left, 0, "", false);
                          }
                          for (const Formula& source : spend.sources) {
                            note_spending(source);
                          }
                        },
                        [&](const Effect::Recharge&) { touch(Part::resource_left, 0, "", true); },
                        [](const auto& /*no number*/) {}},
             effect.verb);
}

void Changes::note(const Effect::Change& change, const Choice* choice) {
  using Verb = Effect::Change::Verb;
  const Rules& rules = *situation_->rules;
  const Reference& target = change.target;
  const bool cleared =
      change.verb == Verb::set && change.amount.op == Op::number && change.amount.number == 0;
  const bool raised = change.verb != Verb::lower && !cleared;
  if (target.kind == Reference::Kind::sheet) {
    const bool goes_negative = target.part == Part::track && rules.tracks[target.index].min < 0;
    touch(target.part, target.index, "", raised || goes_negative);
    if (target.part == Part::max_hp) {
      touch(Part::hp, 0, "", false);
    }
  } else if (target.kind == Reference::Kind::scratch) {
    scratch_raised_[target.index] = scratch_raised_[target.index] || raised;
  } else if (target.kind == Reference::Kind::argument) {
    any_item_ = true;
    for (const Argument& item : choice->arguments[target.index]) {
      if (!locate_item(*party_, choice->who, item.id) && !must_be_listed(*choice, target.index)) {
        item_entry(*party_, choice->who, item.id);
      }
    }
  } else if (target.kind != Reference::Kind::fact) {
    const Id& item = rules.items[target.index].id;
    touch(Part::item_count, 0, item.key, raised);
    if (target.kind == Reference::Kind::stock) {
      item_entry(*party_, nobody, item);
    } else if (touch(Part::item_count, 1, item.key, raised)) {
      std::ranges::for_each(situation_->members,
                            [&](Index who) { item_entry(*party_, who, item); });
    }
  } else if (target.fact == Fact::hit_dice) {
    touch(Part::dice_left, 0, "", raised);
  } else {
    for (Index ability = 0; ability < ability_count; ++ability) {
      touch(Part::damage, ability, "", raised);
    }
  }
}

void Changes::note_spending(const Formula& source) {
  if (source.op == Op::word) {
    touch(Part::item_count, 0, source.id.key, false);
  } else {
    any_item_ = any_item_ || source.reference.kind == Reference::Kind::argument;
  }
}

void Changes::note_condition(const Id& condition, bool given) {
  if (touch(Part::condition, 0, condition.key, given) && given) {
    for (const Index who : situation_->members) {
      condition_entry(party_->characters[who], condition);
    }
  }
}

std::optional<Place> locate_item(const Party& party, Index who, const Id& item) {
  std::optional<Place> empty;
  for (const Index owner : {who, nobody}) {
    const std::vector<Item>& items = party.items_of(owner);
    for (Index index = 0; index < size_of(items); ++index) {
      if (items[index].id == item && items[index].count > 0) {
        return Place{owner, Part::item_count, index};
      }
      if (items[index].id == item && !empty) {
        empty = Place{owner, Part::item_count, index};
      }
    }
  }
  return empty;
}

}  // namespace rest
