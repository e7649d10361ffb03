// What holds for every shipped system, whatever the party, the choices and the dice.

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "engine/interpreter.hpp"
#include "evaluation/sheet_values.hpp"
#include "odds/tallies.hpp"
#include "rest/engine.hpp"
#include "support/catch.hpp"
#include "support/random_play.hpp"
#include "support/random_rules.hpp"

namespace rest {
namespace {

/// How much of a system the cases came to. A property that is never tried proves nothing.
struct Coverage {
  int cases = 0;
  int resolved = 0;
  int runs_of_days = 0;
  int dice_compared = 0;
  std::set<const Entry*> done;
};

/// Nothing if the rules refuse.
std::optional<Plan> plan_of(const BoundRules& rules, const Party& party, const Call& call) {
  try {
    return prepare(rules, party, read_request(rules, party, call));
  } catch (const Error& error) {
    if (error.fault() != Fault::refused) {
      throw;
    }
    return std::nullopt;
  }
}

/// The numbers that a rest can change, by name, so that the order of entries does not matter.
std::set<std::string> numbers_of(const BoundRules& rules, const Party& party) {
  std::set<std::string> facts;
  const auto add = [&](Index owner) {
    for (const FieldRef ref : refs_of(party, owner)) {
      if (const int value = get(party, ref).value_or(0); value != 0) {
        facts.insert(fmt::format("{}:{}={}", owner, field_name(rules, party, ref), value));
      }
    }
  };
  add(the_party);
  for (Index who = 0; who < size_of(party.characters); ++who) {
    add(who);
  }
  return facts;
}

std::set<std::string> facts_of(const BoundRules& rules, const Party& party) {
  std::set<std::string> facts = numbers_of(rules, party);
  for (const Character& sheet : party.characters) {
    facts.insert(fmt::format("{}:{}", sheet.id.text, sheet.lists));
  }
  return facts;
}

Party saved_and_read(const BoundRules& rules, PartyFile& file, const Party& before,
                     const Party& after) {
  file = PartyFile(Source{.name = "party.json", .text = file.party_json(rules, before, after)});
  return file.read(rules);
}

/// A random party, and a call that the rules allow it.
struct Night {
  const BoundRules* rules;
  PartyFile file;
  Party before;
  Call call;
  Result result;

  void expect_outcome(const Party& party) const {
    test::Texts differences;
    std::ranges::set_symmetric_difference(facts_of(*rules, party), facts_of(*rules, result.after),
                                          std::back_inserter(differences));
    RC_ASSERT(differences == test::Texts());
  }
};

std::optional<Night> random_night(const BoundRules& rules) {
  PartyFile file = test::random_file(rules);
  Party party = file.read(rules);
  Call call = test::random_call(rules);
  std::optional<Plan> plan = plan_of(rules, party, call);
  if (!plan) {
    return std::nullopt;
  }
  for (const std::string& word :
       test::random_words(rules, *plan->request.stages.back().procedure)) {
    call.words.push_back(word);
    if (auto longer = plan_of(rules, party, call)) {
      plan = std::move(longer);
    } else {
      call.words.pop_back();
    }
  }
  RC_LOG() << file.source().text << '\n'
           << rc::toString(std::tie(call.procedure, call.words, call.inputs, call.encounters))
           << " days " << *call.days << " seed " << *call.seed << '\n';
  return Night{&rules, std::move(file), std::move(party), std::move(call),
               resolve(*std::move(plan))};
}

void note_coverage(const Result& result, Coverage& coverage) {
  ++coverage.resolved;
  coverage.done.insert(result.plan.request.stages.back().procedure);
  for (const Choice& choice : result.plan.request.stages.back().choices) {
    const auto count = [&]<class What>(What /*kind*/) {
      return std::ranges::count_if(result.journal.events, [&](const Event& event) {
        return event.scene.activity == choice.activity && event.scene.actor == choice.who &&
               std::holds_alternative<What>(event.what);
      });
    };
    if (count(event::Began()) > count(event::Skipped())) {
      coverage.done.insert({choice.activity, choice.option});
    }
  }
}

void numbers_stay_in_range(const Night& night) {
  const Party& after = night.result.after;
  for (Index who = 0; who < size_of(after.characters); ++who) {
    const Character& sheet = after.characters[who];
    const auto within = [](int least, int value, int most) {
      RC_ASSERT(value == std::clamp(value, least, most));
    };
    within(0, sheet.hp,
           std::max(current_maximum(*night.rules, after, who), night.before.characters[who].hp));
    within(0, sheet.temp_hp, limits::number);
    for (Index track = 0; track < size_of(sheet.tracks); ++track) {
      within(night.rules->tracks[track].min, sheet.tracks[track], night.rules->tracks[track].max);
    }
  }
}

/// The reader also checks the range of every pool and supply.
void the_outcome_reads_back(const Night& night) {
  PartyFile file = night.file;
  night.expect_outcome(saved_and_read(*night.rules, file, night.before, night.result.after));
}

void the_dead_never_change(const Night& night) {
  Party untouched = night.result.after;
  untouched.characters.back() = night.before.characters.back();
  night.expect_outcome(untouched);
}

/// Trials that are played side by side end as each would alone.
void lanes_agree_with_single_trials(const Night& night) {
  Plan plan = night.result.plan;
  reserve_conditions(plan);
  const auto play = [&](Interpreter& interpreter, std::size_t lane) {
    for (int day = 0; day < plan.request.days; ++day) {
      interpreter.play_night();
    }
    Party party = interpreter.state().party();
    interpreter.state().copy_lane(lane, party);
    return numbers_of(*night.rules, party);
  };
  const LanePool pool(4 * fewest_lanes);
  const auto lane = static_cast<std::size_t>(test::between(0, static_cast<int>(lane_count()) - 1));
  SeededDice dice(plan.request.seed, lane);
  Interpreter alone(plan, {.dice = &dice});
  Interpreter together(plan, {});
  Interpreter again(plan, {});
  RC_ASSERT(play(together, 0) == numbers_of(*night.rules, night.result.after));
  RC_ASSERT(play(again, lane) == play(alone, 0));
}

void events_account_for_every_change(const Night& night) {
  const Journal& journal = night.result.journal;
  // This is the party before, with empty entries for what it may gain.
  Party party = night.result.plan.party;
  RC_ASSERT(facts_of(*night.rules, party) == facts_of(*night.rules, night.before));
  for (const Event& event : journal.events) {
    if (const auto* const change = std::get_if<event::Change>(&event.what)) {
      RC_ASSERT(get(party, change->ref).value() == change->from.value());
      set(party, change->ref, change->to);
    } else if (const auto* const rewrite = std::get_if<event::Rewrite>(&event.what);
               rewrite != nullptr && journal.rewritings[rewrite->rewriting].list) {
      const Rewriting& list = journal.rewritings[rewrite->rewriting];
      const Index index = find_key(night.rules->lists, fold(list.field)).value();
      RC_ASSERT(std::exchange(party.characters[event.who].lists[index], list.to) == list.from);
    }
  }
  night.expect_outcome(party);
}

/// The day, step, activity, actor, subject and repeat that some dice were rolled for.
using Occasion = std::tuple<int, const Step*, const Activity*, Index, Index, int>;

std::map<Occasion, std::vector<Face>> dice_by_occasion(const Journal& journal) {
  std::map<Occasion, std::vector<Face>> dice;
  std::map<std::tuple<int, const Step*, const Activity*, Index>, int> begun;
  for (const auto& [scene, who, day, what] : journal.events) {
    int& repeat = begun[{day, scene.step, scene.activity, scene.actor}];
    repeat += std::holds_alternative<event::Began>(what) ? 1 : 0;
    // In a step for the party, a feature's events name its owner, but its dice are the step's.
    const bool of_party = scene.step != nullptr && scene.step->kind == Step::Kind::party;
    const Index actor = of_party ? the_party : scene.actor;
    auto& faces = dice[{day, scene.step, scene.activity, actor, who, repeat}];
    std::visit(
        [&](const auto& rolled) {
          if constexpr (requires { rolled.dice; }) {
            std::ranges::copy(rolled.dice.of(journal.faces), std::back_inserter(faces));
          }
        },
        what);
  }
  return dice;
}

/// What Ada does may change how many dice the others need, but not what they show.
void one_choice_leaves_the_others_dice(const Night& night, Coverage& coverage) {
  Call call = night.call;
  const auto adas = [](const std::string& word) { return word.starts_with("Ada:"); };
  auto plan = std::erase_if(call.words, adas) > 0 ? plan_of(*night.rules, night.before, call)
                                                  : std::nullopt;
  if (!plan) {
    return;
  }
  auto others = dice_by_occasion(resolve(*std::move(plan)).journal);
  for (const auto& [occasion, faces] : dice_by_occasion(night.result.journal)) {
    const std::vector<Face>& again = others[occasion];
    const bool by_ada = std::get<3>(occasion) == 0;
    for (Index die = 0; !by_ada && die < std::min(faces.size(), again.size()); ++die) {
      RC_ASSERT(faces[die].sides != again[die].sides || faces[die].face == again[die].face);
      ++coverage.dice_compared;
    }
  }
}

void days_equal_single_calls(const Night& night, Coverage& coverage) {
  const int days = night.result.plan.request.days;
  if (days == 1 || !night.call.encounters.empty()) {
    return;
  }
  Call call = night.call;
  call.days.reset();
  PartyFile file = night.file;
  Party party = night.before;
  for (int day = 0; day < days; ++day) {
    auto plan = plan_of(*night.rules, party, call);
    if (!plan) {
      return;
    }
    party = saved_and_read(*night.rules, file, party, resolve(*std::move(plan)).after);
  }
  night.expect_outcome(party);
  ++coverage.runs_of_days;
}

void joined_procedures_equal_single_calls(const Night& night) {
  const BoundRules& rules = *night.rules;
  const Procedure& earlier = test::one_of(rules.procedures);
  // A step that comes twice has dice of its own the second time, which a single call cannot give.
  const bool repeats =
      std::ranges::find_first_of(earlier.steps,
                                 rules.find_procedure(fold(night.call.procedure))->steps) !=
      earlier.steps.end();
  const auto call_of = [&](const std::string& procedure) {
    return Call{.procedure = procedure,
                .seed = night.call.seed,
                .dice = repeats ? std::optional<std::string>("max") : std::nullopt};
  };
  const Call first = call_of(earlier.id.text);
  const Call second = call_of(night.call.procedure);
  auto joined = plan_of(rules, night.before, call_of(first.procedure + "," + second.procedure));
  PartyFile file = night.file;
  Party party = night.before;
  for (const Call& call : {first, second}) {
    auto plan = plan_of(rules, party, call);
    if (!plan || !joined) {
      return;
    }
    party = saved_and_read(rules, file, party, resolve(*std::move(plan)).after);
  }
  const Night both{&rules, night.file, night.before, {}, resolve(*std::move(joined))};
  RC_LOG() << "joined after " << first.procedure << '\n';
  // Who does what is settled beforehand, so a death by the dice does not hand a job on.
  if (std::ranges::equal(party.characters, night.before.characters, {}, &Character::dead,
                         &Character::dead)) {
    both.expect_outcome(party);
  }
  if (!repeats) {
    lanes_agree_with_single_trials(both);
  }
}

void holds_for(const BoundRules& rules, Coverage& coverage) {
  ++coverage.cases;
  if (const std::optional<Night> night = random_night(rules)) {
    note_coverage(night->result, coverage);
    numbers_stay_in_range(*night);
    the_outcome_reads_back(*night);
    the_dead_never_change(*night);
    lanes_agree_with_single_trials(*night);
    events_account_for_every_change(*night);
    one_choice_leaves_the_others_dice(*night, coverage);
    days_equal_single_calls(*night, coverage);
    joined_procedures_equal_single_calls(*night);
  }
}

/// The procedures, activities and options that no case carried out.
test::Texts never_done(const BoundRules& rules, const Coverage& coverage) {
  test::Texts missed;
  const auto note = [&](const Entry& entry) {
    if (!coverage.done.contains(&entry)) {
      missed.push_back(entry.id.text);
    }
  };
  std::ranges::for_each(rules.procedures, note);
  for (const Activity& activity : rules.activities) {
    note(activity);
    std::ranges::for_each(activity.options, note);
  }
  return missed;
}

TEST_CASE("any legal rest keeps the engine's promises") {
  int dice_compared = 0;
  for (const std::string_view name : shipped_systems()) {
    CAPTURE(name);
    const Rules rules = load_rules(name);
    Coverage coverage;
    REQUIRE(rc::check(std::string(name), [&] { holds_for(rules, coverage); }));
    CHECK(coverage.resolved * 4 >= coverage.cases * 3);
    CHECK(coverage.runs_of_days >= 5);
    const test::Texts missed = never_done(rules, coverage);
    CAPTURE(missed);
    CHECK(missed.empty());
    dice_compared += coverage.dice_compared;
  }
  CHECK(dice_compared >= 200);
}

TEST_CASE("any legal rest of any rule file keeps the engine's promises") {
  Coverage coverage;
  REQUIRE(rc::check("random rules", [&] {
    const std::string text = test::random_rule_file();
    RC_LOG() << text << '\n';
    holds_for(compile_rules({.name = "house.json", .text = text}), coverage);
  }));
  CHECK(coverage.resolved * 4 >= coverage.cases * 3);
}

}  // namespace
}  // namespace rest
