#include "engine/write_set.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/clock.hpp"
#include "evaluation/evaluator.hpp"
#include "rules/walk.hpp"

namespace rest {
namespace {

/// Whether a need asks that an argument's item be on a sheet. An empty entry would meet that.
bool must_be_listed(const Choice& choice, Index argument) {
  return std::ranges::any_of(choice.block().needs, [&](const Need& need) {
    return need.met.op == Op::given &&
           need.met.operands[0].reference.kind == Reference::Kind::argument &&
           need.met.operands[0].reference.index == argument;
  });
}

class SlotReserver {
 public:
  SlotReserver(const Situation& situation, Party& party)
      : situation_(&situation), rules_(situation.rules), party_(&party) {
    writes_.scratch.resize(rules_->scratch.size());
  }

  WriteSet run() && {
    const Request& request = *situation_->request;
    const Stage& stage = *situation_->stage;
    for (const Index step : stage.procedure->steps) {
      add(rules_->steps[step], nullptr);
    }
    for (const Choice& choice : stage.choices) {
      add(choice.option != nullptr ? static_cast<const Entry&>(*choice.option) : *choice.activity,
          &choice);
    }
    if (!request.fights.empty() ||
        (request.ask_about_fights && watch_step(*rules_, *stage.procedure) != nullptr)) {
      writes_.fields[Field::temp_hp] = true;
      for (Index condition = 0; condition < size_of(rules_->conditions); ++condition) {
        add(condition_reference(condition), nullptr);
      }
    }
    if (std::ranges::any_of(rules_->items,
                            [](const ItemRule& item) { return item.drops_on.has_value(); })) {
      writes_.fields[Field::item_die] = true;
    }
    for (const Fight& fight : request.fights) {
      for (const Edit& edit : fight.edits) {
        if (const auto* const number = std::get_if<Edit::Number>(&edit.what)) {
          add(edit, *number);
        }
      }
    }
    reserve_spoiled_items(*rules_, *party_);
    add_what_time_changes();
    return std::move(writes_);
  }

 private:
  void add(const Edit& edit, const Edit::Number& number) {
    writes_.fields[number.field] |= edit.op != Edit::Op::subtract;
    // A fight may be about someone who is not a member.
    if (const auto rule = find_key(rules_->conditions, number.id.key);
        rule && number.field == Field::condition) {
      condition_entry(party_->characters[edit.who], rules_->conditions[*rule].id);
    }
  }

  void add_what_time_changes() {
    if (std::ranges::any_of(rules_->items,
                            [](const ItemRule& item) { return item.lasts.has_value(); })) {
      writes_.fields[Field::item_count] = true;
    }
    for (const Character& character : party_->characters) {
      if (std::ranges::any_of(character.resources, [](const Resource& pool) {
            return pool.recharge[Period::dawn].has_value();
          })) {
        writes_.has_dawn = writes_.fields[Field::resource_left] = true;
      }
    }
  }

  void add(const Entry& entry, const Choice* choice) {
    writes_.reads_dusk = writes_.reads_dusk || entry.footprint.reads_dusk;
    for (const auto& [target, may_rise] : entry.footprint.writes) {
      if (target.kind == Reference::Kind::scratch) {
        writes_.scratch[target.index] = writes_.scratch[target.index] || may_rise;
      } else {
        writes_.fields[target.field] |= may_rise;
        add(target, choice);
      }
    }
    for (const auto& [topic, index] : entry.footprint.mentions) {
      if (topic == Footprint::Topic::table &&
          is_new({.kind = Reference::Kind::table, .index = index})) {
        add(rules_->tables[index], nullptr);
      }
    }
  }

  void add(const Reference& target, const Choice* choice) {
    using Kind = Reference::Kind;
    if (target.kind == Kind::argument) {
      for (const Argument& item : choice->arguments[target.index]) {
        if (!locate_item(*party_, choice->who, item.id) && !must_be_listed(*choice, target.index)) {
          item_entry(*party_, choice->who, item.id);
        }
      }
    } else if (target.kind == Kind::stock && is_new(target)) {
      item_entry(*party_, the_party, rules_->items[target.index].id);
    } else if (target.kind == Kind::gear && is_new(target)) {
      for (const Index who : situation_->members()) {
        item_entry(*party_, who, rules_->items[target.index].id);
      }
    } else if (target.kind == Kind::condition && is_new(target)) {
      for (const Index who : situation_->members()) {
        condition_entry(party_->characters[who], rules_->conditions[target.index].id);
      }
    }
  }

  bool is_new(const Reference& target) {
    return reserved_.emplace(target.kind, target.index).second;
  }

  const Situation* situation_;
  const BoundRules* rules_;
  Party* party_;
  WriteSet writes_;
  std::set<std::pair<Reference::Kind, Index>> reserved_;
};

}  // namespace

WriteSet reserve_slots(const Situation& situation, Party& party) {
  return SlotReserver(situation, party).run();
}

}  // namespace rest
