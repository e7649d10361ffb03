#include "evaluation/grants.hpp"

#include <algorithm>
#include <map>

#include "evaluation/evaluator.hpp"
#include "rest/party_file.hpp"

namespace rest {
namespace {

class GrantFinder {
 public:
  GrantFinder(const Situation& situation, Index who)
      : rules_(situation.rules), evaluator_(situation), who_(who) {}

  Grants find() && {
    add_hit_dice();
    add_pools();
    return std::move(grants_);
  }

 private:
  /// Nothing if it needs a value that is absent, such as a table's row or an ability score.
  template <class Compute>
  std::optional<int> compute(const Entry& rule, Compute of_scope) {
    Value value;
    const auto failures =
        evaluator_.attempt([&] { value = of_scope(Scope{.rule = &rule, .who = who_}); });
    if (failures.absent.none() && failures.invalid.any()) {
      throw_failure(failures.last, evaluator_.situation(), rule);
    }
    if (failures.absent.any() && failures.last.kind == Failure::Kind::not_on_sheet) {
      grants_.lacking.insert(failures.last.lacking);
    }
    return failures.absent.any() ? std::nullopt : std::optional(value.single());
  }

  void add_hit_dice() {
    std::map<int, int, std::greater<>> counts;
    std::optional<int> first_die;
    for (const auto& [id, levels] : evaluator_.sheet(who_).class_levels()) {
      const auto rule = find_key(rules_->classes, id.key);
      const std::optional<int> die = rule ? rules_->classes[*rule].hit_die : std::nullopt;
      if (!die || levels <= 0) {
        return;
      }
      counts[*die] = std::min(counts[*die] + levels, limits::number);
      first_die = first_die.value_or(*die);
    }
    for (const auto& [sides, count] : counts) {
      grants_.hit_dice.push_back({sides, count, count});
    }
    if (first_die && rules_->level_hp) {
      add_hit_points(*first_die, *rules_->level_hp);
    }
  }

  void add_hit_points(int first_die, Index level_hp) {
    std::int64_t total = 0;
    bool known = true;
    const auto add = [&](Index value, int die, int levels) {
      const auto each = compute(rules_->values[value], [&](Scope scope) {
        scope.die = die;
        return evaluator_.named_value(value, std::nullopt, scope, all_lanes());
      });
      known = known && each;
      total += std::int64_t{each.value_or(0)} * levels;
    };
    add(rules_->first_level_hp.value_or(level_hp), first_die, 1);
    for (const HitDice& dice : grants_.hit_dice) {
      add(level_hp, dice.sides, dice.max - (dice.sides == first_die ? 1 : 0));
    }
    if (known) {
      grants_.hit_points = static_cast<int>(std::clamp<std::int64_t>(total, 1, limits::number));
    }
  }

  void add_pools() {
    for (Index index = 0; index < size_of(rules_->features); ++index) {
      const Feature& feature = rules_->features[index];
      const auto has_it = [&](const Scope& scope) {
        return evaluator_.has_feature(index, scope, all_lanes()).as_value();
      };
      if (!feature.grants.empty() && compute(feature, has_it).value_or(0) != 0) {
        for (const PoolGrant& grant : feature.grants) {
          add_grant(feature, grant);
        }
      }
    }
  }

  void add_grant(const Feature& feature, const PoolGrant& grant) {
    const ResourceRule& rule = rules_->resources[grant.resource];
    const std::string& name = rule.id.text;
    for (int number = 1; number <= (rule.numbered ? limits::granted_family : 1); ++number) {
      const NumberedPool in_hand{.number = number};
      const auto max = compute(feature, [&](Scope scope) {
        scope.pool = &in_hand;
        return evaluator_.evaluate(grant.max, scope);
      });
      if (const int size = std::min(max.value_or(0), limits::number); size > 0) {
        const Id id(rule.numbered ? name.substr(0, name.size() - 1) + std::to_string(number)
                                  : name);
        const auto earlier = find_key(grants_.pools, id.key);
        (earlier ? grants_.pools[*earlier] : grants_.pools.emplace_back()) = {id, size, size,
                                                                              grant.recharge};
      }
    }
  }

  const BoundRules* rules_;
  Evaluator evaluator_;
  Index who_;
  Grants grants_;
};

}  // namespace

Grants grants_to(const BoundRules& rules, const Party& party, Index who) {
  const Situation situation(rules, party);
  return GrantFinder(situation, who).find();
}

std::vector<std::string> lacking_words(const BoundRules& rules, const Party& party, Index who) {
  std::vector<std::string> words;
  for (const FieldRef lacking : grants_to(rules, party, who).lacking) {
    const std::string field = field_name(rules, party, lacking);
    words.push_back(field.substr(field.find('.') + 1) + "=N");
  }
  return words;
}

std::optional<Index> find_granted(const BoundRules& rules, const Character& character,
                                  const Id& pool) {
  std::optional<Index> found = find_key(character.resources, pool.key);
  for (const ResourceRule& rule : rules.resources) {
    const std::optional<int> number = rule.number_of(pool.key);
    for (Index index = 0; !found && number && index < size_of(character.resources); ++index) {
      if (rule.number_of(character.resources[index].id.key) == number) {
        found = index;
      }
    }
  }
  return found;
}

}  // namespace rest
