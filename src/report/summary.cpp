#include "report/summary.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "report/gist.hpp"

namespace rest {
namespace report {
namespace {

/// Notes may have numbers in them, so there can be any number of different ones.
constexpr std::size_t most_wordings = 8;

std::string times(std::int64_t count) {
  constexpr int twice = 2;
  return count > twice ? counted(count, "time") : std::string(count == twice ? "twice" : "once");
}

}  // namespace

void Summary::add(const Plan& plan, const Party& party, const Journal& journal,
                  std::span<const Event> events) {
  const Wording wording(*plan.rules, party, plan.members.size());
  rolled_dice_ = rolled_dice_ || !journal.faces.empty();
  while (!events.empty()) {
    const Turn turn = take_turn(events);
    const int nights = turn.front().day;
    const int day = nights > 0 ? calendar_day(plan, nights) : 0;
    for (const Event& event : turn) {
      add_event(event, day, wording);
    }
    if (nights > 0 && plan.request.days > 1) {
      add_words(turn, day, journal, wording);
    }
  }
}

void Summary::add_event(const Event& event, int day, const Wording& wording) {
  const auto attempts = [&]() -> Attempts& { return attempts_[event.who][&rule_of(event.scene)]; };
  if (const auto* const change = std::get_if<event::Change>(&event.what)) {
    add_change(*change, day, event.day == 0, wording);
  } else if (const auto* const check = std::get_if<event::Check>(&event.what);
             check != nullptr && check->result) {
    ++attempts().checks;
    attempts().successes += check->success ? 1 : 0;
  } else if (const auto* const encounter = std::get_if<event::Encounter>(&event.what)) {
    encounters_.add(day);
    surprises_ += encounter->surprised.count > 0 ? 1 : 0;
  } else if (const auto* const skipped = std::get_if<event::Skipped>(&event.what);
             skipped != nullptr && skipped->prominence == Prominence::usual && event.day > 0) {
    ++attempts().skips;
  }
}

void Summary::add_change(const event::Change& change, int day, bool edit, const Wording& wording) {
  const FieldRef ref = change.ref;
  if (is_death(wording.party(), change)) {
    casualties_[ref.owner].deaths.add(day);
  } else if (ref.field == Field::hp && change.to == 0 && change.from > 0) {
    casualties_[ref.owner].drops.add(day);
  } else if (ref.field == Field::item_count && !edit) {
    if (const ItemRule* const supply =
            as_supply(wording.rules(), wording.party().items_of(ref.owner)[ref.index])) {
      Flow& flow = supplies_[supply];
      flow.change += change.to - change.from.value_or(0);
      flow.last_day = day;
    }
  }
}

void Summary::add_words(Turn turn, int day, const Journal& journal, const Wording& wording) {
  for (const Event& event : turn) {
    if (prominence_of(event, wording) == Prominence::headline) {
      const std::string words = format_turn({&event, 1}, event.who, journal, wording).plain();
      if (Headline* const headline = headlines_.find_or_add(words, most_wordings)) {
        headline->in_all.add(day);
        ++headline->times[event.who];
      }
    }
  }
  if (actor_of(turn) == the_party && !in_watch(turn.front()) && has_dice(turn) &&
      !is_headline(turn, wording)) {
    if (const Gist gist = gist_of(turn, journal, wording); !gist.outcome.empty()) {
      auto& outcomes = outcomes_[gist.label];
      std::int64_t* const count = outcomes.find_or_add(gist.outcome.plain(), most_wordings);
      ++(count != nullptr ? *count : outcomes["something else"]);
    }
  }
}

void Summary::add_outcomes(Story& story) const {
  for (const auto& [label, outcomes] : outcomes_) {
    std::string text;
    for (const auto& [outcome, count] : outcomes) {
      extend(text, ", ", fmt::format("{} ({})", outcome, times(count)));
    }
    add_clause(story.party, fmt::format("{}: {}", label, text));
  }
  for (const auto& [who, rules] : attempts_) {
    for (const auto& [rule, each] : rules) {
      std::string text =
          each.checks > 0 ? fmt::format("{} of {}", each.successes, each.checks) : "";
      extend(text, ", ", each.skips > 0 ? "skipped " + times(each.skips) : "");
      add_clause(who == the_party ? story.party : story.characters[who],
                 id_words(rule->id.text) + " " + text);
    }
  }
}

Story Summary::tell(const Wording& wording) const {
  const auto since = [](const Count& count) {
    return fmt::format("{} on day {}", count.times > 1 ? ", first" : "", count.first_day);
  };
  Story story;
  if (encounters_.times > 0) {
    story.encounters.push_back(
        {{counted(encounters_.times, "encounter") + since(encounters_), Role::bad},
         surprises_ > 0 ? "someone is surprised " + times(surprises_) : "nobody is surprised"});
  }
  for (const auto& [words, headline] : headlines_) {
    OrderedMap<std::int64_t, std::vector<Index>> alike;
    for (const auto& [who, count] : headline.times) {
      alike[count].push_back(who);
    }
    std::string text;
    for (const auto& [count, characters] : alike) {
      std::string entry = characters.front() == the_party ? "" : wording.names(characters);
      extend(entry, " ", headline.in_all.times > 1 ? times(count) : "");
      extend(text, "; ", entry);
    }
    story.headlines.push_back({capitalized(words) + since(headline.in_all), text});
  }
  add_outcomes(story);
  return story;
}

std::vector<Row> Summary::casualties(const Wording& wording, bool dated) const {
  const auto on_day = [&](const Count& count) {
    return dated && count.first_day > 0 ? fmt::format(" on day {}", count.first_day) : "";
  };
  std::vector<Row> rows;
  std::vector<std::pair<Index, Casualty>> in_order(casualties_.begin(), casualties_.end());
  std::ranges::stable_sort(in_order, {}, [](const auto& entry) {
    return std::pair(entry.second.deaths.times == 0, entry.second.deaths.first_day);
  });
  for (const auto& [who, casualty] : in_order) {
    const auto& [drops, deaths] = casualty;
    std::string text = drops.times > 0 ? "drops to 0 hit points" + on_day(drops) : "";
    extend(text, ", and ", drops.times > 1 ? counted(drops.times - 1, "more time") : "");
    extend(text, ", and ", deaths.times > 0 ? "dies" + on_day(deaths) : "");
    rows.push_back({.label = {fmt::format("{} {}", wording.name(who), text), Role::bad}});
  }
  return rows;
}

}  // namespace report

Result resolve_in_summary(Plan plan, Chooser* chooser, Dice* dice) {
  const auto summary = std::make_shared<report::Summary>();
  bool first = true;
  Result result = resolve(
      std::move(plan), chooser, dice, [&](const Plan& own, const Party& party, const Journal& day) {
        const std::size_t known = std::exchange(first, false) ? 0 : own.prologue.events.size();
        summary->add(own, party, day, std::span(day.events).subspan(known));
      });
  result.summary = summary;
  return result;
}

}  // namespace rest
