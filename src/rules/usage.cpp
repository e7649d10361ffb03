#include <set>

#include "rules/bound_rules.hpp"

namespace rest {
namespace {

using Topic = Footprint::Topic;

/// Gathers what some entries mention, and what those things mention in turn.
class UsageFinder {
 public:
  explicit UsageFinder(const BoundRules& rules) : rules_(&rules) {}

  void add(const Procedure& procedure) {
    add_entry(procedure);
    for (const auto* const steps : {&procedure.steps, &procedure.included}) {
      for (const Index step : *steps) {
        add_entry(rules_->steps[step]);
      }
    }
    for (const Activity& activity : rules_->activities) {
      if (procedure.offers(activity)) {
        add_entry(activity);
        add_entries(activity.options);
      }
    }
  }

  template <class Entries>
  void add_entries(const Entries& entries) {
    for (const Entry& entry : entries) {
      add_entry(entry);
    }
  }

  void add_entry(const Entry& entry) {
    for (const Footprint::Mention mention : entry.footprint.mentions) {
      if (!found_.insert(mention).second) {
        continue;
      }
      if (mention.topic == Topic::value) {
        add_entry(rules_->values[mention.index]);
      } else if (mention.topic == Topic::track) {
        add_entry(rules_->tracks[mention.index]);
      } else if (mention.topic == Topic::shared_track) {
        add_entry(rules_->shared_tracks[mention.index]);
      } else if (mention.topic == Topic::table) {
        add_entry(rules_->tables[mention.index]);
      } else if (mention.topic == Topic::feature) {
        add_entry(rules_->features[mention.index]);
      } else if (mention.topic == Topic::check_kind) {
        add_entry(rules_->check_kinds[mention.index]);
        add_entries(rules_->adjustments);
      }
    }
  }

  [[nodiscard]] RuleUsage usage() && { return RuleUsage(std::move(found_)); }

 private:
  const BoundRules* rules_;
  std::set<Footprint::Mention> found_;
};

}  // namespace

RuleUsage rule_usage(const BoundRules& rules, std::span<const Procedure> procedures) {
  UsageFinder finder(rules);
  for (const Procedure& procedure : procedures) {
    finder.add(procedure);
  }
  return std::move(finder).usage();
}

RuleUsage rule_usage(const BoundRules& rules, std::span<const Procedure* const> procedures) {
  UsageFinder finder(rules);
  for (const Procedure* const procedure : procedures) {
    finder.add(*procedure);
  }
  return std::move(finder).usage();
}

RuleUsage rule_usage(const BoundRules& rules, const Entry& entry) {
  UsageFinder finder(rules);
  finder.add_entry(entry);
  return std::move(finder).usage();
}

}  // namespace rest
