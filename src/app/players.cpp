#include "app/players.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/completions.hpp"
#include "rules/bound_rules.hpp"
#include "text/parse.hpp"

namespace rest::app {
namespace {

constexpr std::string_view roll_all_answer = "auto";

bool are_alike(const Throw& one, const Throw& other) {
  return one.who == other.who && one.step == other.step && one.sides == other.sides;
}

Party party_after(const Plan& plan, const Party& now, const Fight& fight) {
  return prepare(*plan.rules, now, {.edits = fight.edits}).party;
}

}  // namespace

Players::Players(const Plan& plan, Session& session, bool may_ask_about_dice)
    : Answerer(plan, session.answers),
      session_(&session),
      may_ask_about_dice_(may_ask_about_dice),
      own_dice_(plan.request.seed) {}

void Players::catch_up(std::string_view rolling_for) {
  session_->report.catch_up(plan(), after_fight_ ? *after_fight_ : plan().party, *journal_,
                            rolling_for);
}

/// Faces that were typed for dice that did not come are dropped.
bool Players::has_face_for(const Throw& die) {
  ahead_.left_to_us = ahead_.left_to_us && ahead_.die.step == die.step;
  if (!are_alike(ahead_.die, die)) {
    for (const std::optional<int> face : std::exchange(ahead_.faces, {})) {
      session_->dialogue->tell(face ? fmt::format("  (the {} was not needed)\n", *face) : "");
    }
  }
  return !ahead_.faces.empty();
}

/// How many such dice are rolled together, as with advantage or two hit dice.
std::size_t Players::count_dice_like(const Throw& die) const {
  Plan shortened = plan();
  const int today = journal_->events.empty() ? 0 : journal_->events.back().day;
  shortened.request.days = std::min(shortened.request.days, today + 1);
  Answers further = answers();
  rehearse(shortened, further, Extreme::lowest);
  const auto coming = std::span(further.dice).subspan(answers().dice.size());
  const auto other = std::ranges::find_if(
      coming, [&](const Answers::Die& next) { return !are_alike(next.die, die); });
  return std::max<std::size_t>(1, static_cast<std::size_t>(other - coming.begin()));
}

bool Players::is_asked_for(const Throw& die) const {
  const bool left = ahead_.left_to_us && ahead_.die.who == die.who && ahead_.die.step == die.step;
  return die.who != the_party && session_->asks_for_dice && !left;
}

void Players::take_faces(const Throw& die, std::string answer) {
  if (answer.empty() || fold(answer) == roll_all_answer) {
    session_->asks_for_dice = answer.empty();
    ahead_ = {.die = die, .left_to_us = true};
    return;
  }
  Ahead typed{die};
  std::ranges::replace(answer, ',', ' ');
  for (const std::string& word : split_words(answer)) {
    const std::optional<int> face = parse_whole(word);
    if (!face || *face < 1 || *face > die.sides) {
      throw Error(
          Fault::usage,
          fmt::format("type the bare face, from 1 to {}, or Enter to have it rolled", die.sides));
    }
    typed.faces.push_back(face);
  }
  session_->any_face_typed = true;
  ahead_ = std::move(typed);
}

void Players::explain_dice() {
  if (!std::exchange(session_->dice_explained, true)) {
    session_->dialogue->tell(
        fmt::format("\nType the bare faces. (Enter: roll for them; {}: roll for all; {}: back)\n",
                    roll_all_answer, back_answer));
  }
}

int Players::new_face(const Throw& die) {
  if (!has_face_for(die) && is_asked_for(die)) {
    const std::size_t count = count_dice_like(die);
    catch_up(die.step);
    explain_dice();
    session_->dialogue->ask(
        {fmt::format("{} rolls {}d{} for {}:", die.name, count > 1 ? std::to_string(count) : "",
                     die.sides, die.step)},
        [&](const std::string& answer) { take_faces(die, answer); });
  }
  if (ahead_.faces.empty()) {
    return own_dice_.roll(die);
  }
  const std::optional<int> face = ahead_.faces.front();
  ahead_.faces.pop_front();
  return face ? *face : own_dice_.roll(die);
}

bool Players::new_decision(const Offer& offer, const Party& now) {
  const Character& character = now.characters[offer.who];
  if (!may_ask_about_dice_) {
    throw Error(Fault::usage,
                fmt::format("--more-dice has too few: after {} comes a d{} for {}", offers_made(),
                            offer.sides, printable(character.id.text)));
  }
  const Throw die{.who = offer.who, .step = offer.activity->id.text, .sides = offer.sides};
  if (has_face_for(die)) {
    return true;
  }
  if (offer.counted || !is_asked_for(die)) {
    return offer.advised;
  }
  catch_up();
  const bool may_roll = !plan().request.rolls && !plan().request.extreme;
  const auto pool = std::ranges::find(character.hit_dice, offer.sides, &HitDice::sides);
  const std::string question =
      fmt::format("{}, {}/{} hp, {}d{} left. Spend one on {}? [{}{}]", character.id.text,
                  character.hp, offer.maximum, pool->left, offer.sides, die.step,
                  offer.advised ? "Y/n" : "y/N", may_roll ? "/its face" : "");
  return session_->dialogue->ask({question}, [&](const std::string& answer) {
    const bool leaves_it = answer.empty() || fold(answer) == roll_all_answer;
    if (leaves_it || (may_roll && answer.find_first_of("0123456789") == 0)) {
      take_faces(die, answer);
      return offer.advised || !leaves_it;
    }
    const std::optional<bool> spends = parse_flag(answer);
    if (!spends) {
      throw Error(Fault::usage, "answer y or n");
    }
    ahead_ = {die};
    ahead_.faces.resize(*spends && may_roll ? 1 : 0);
    return *spends;
  });
}

std::string Players::new_fight(const Party& now) {
  const BoundRules& rules = *plan().rules;
  Dialogue& dialogue = *session_->dialogue;
  catch_up();
  if (answers().fights.empty()) {
    dialogue.tell(fmt::format("Play it out, then say what it did, as in: {0}:hp-=6 {0}:+poisoned\n",
                              name_in_words(now.characters[plan().members.front()])));
  }
  const auto complete = [&](std::string_view typed) {
    return complete_word(rules, now, {}, typed);
  };
  std::string words = dialogue.ask(
      {"What happened? (Enter for no harm)", complete}, [&](const std::string& answer) {
        party_after(plan(), now, read_fight(rules, now, answer, plan().request));
        return answer;
      });
  const bool stress_matters =
      rule_usage(rules, plan().request.procedures()).has(RuleUsage::Topic::stressful_encounters);
  if (stress_matters && read_fight(rules, now, words, plan().request).stressful &&
      !dialogue.ask_yes_or_no("Was it stressful?", true)) {
    words += words.empty() ? "stressful=no" : " stressful=no";
  }
  return words.empty() ? "stressful=yes" : words;
}

Fight Players::fight(const Party& now, const Journal& so_far) {
  Fight told = Answerer::fight(now, so_far);
  after_fight_ = party_after(plan(), now, told);
  return told;
}

}  // namespace rest::app
