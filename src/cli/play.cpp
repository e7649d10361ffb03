#include "cli/play.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/ask_choices.hpp"
#include "cli/narrator.hpp"
#include "cli/prompt.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

std::vector<bool> read_answers(std::string_view list) {
  std::vector<bool> answers;
  for (const std::string_view typed : split(list, ',')) {
    const std::optional<bool> answer = parse_flag(typed);
    if (!answer) {
      throw Error(Fault::usage,
                  fmt::format("--more-dice takes y and n joined by commas, not {}", quote(typed)));
    }
    answers.push_back(*answer);
  }
  return answers;
}

/// The people at the table: they roll, choose and fight, and their answers are written down.
class People final : public Chooser, public Dice {
 public:
  People(const Plan& plan, const Questions& questions, std::vector<bool> answers)
      : rules_(plan.rules),
        questions_(&questions),
        narrator_(plan, questions.style),
        party_(&plan.party),
        own_dice_(plan.request.seed),
        answers_(std::move(answers)) {}

  void follow(const Journal& journal) override { journal_ = &journal; }

  int roll(const Throw& die) override {
    turn_to_table(die.step);
    const std::string question =
        fmt::format("{} rolls d{} for {}{}:", die.who == nobody ? "The GM" : die.name, die.sides,
                    die.step, faces_.empty() ? " (Enter rolls it)" : "");
    return faces_.emplace_back(ask(printable(question), [&](std::string_view answer) {
      const std::optional<int> face = answer.empty() ? own_dice_.roll(die) : parse_whole(answer);
      if (!face || *face < 1 || *face > die.sides) {
        throw Error(
            Fault::usage,
            fmt::format("type the bare face, from 1 to {}, or Enter to have it rolled", die.sides));
      }
      any_face_typed_ = any_face_typed_ || !answer.empty();
      return *face;
    }));
  }

  bool spend_hit_die(const Offer& offer, const Party& now, const Journal& /*so_far*/) override {
    if (offers_ == answers_.size()) {
      answers_.push_back(ask_about_die(offer, now));
    }
    const bool spends = answers_[offers_++];
    any_advice_ignored_ = any_advice_ignored_ || spends != offer.advised;
    return spends;
  }

  Fight fight(const Party& now, const Journal& /*so_far*/) override {
    turn_to_table();
    if (fights_.empty()) {
      tell(fmt::format("Play it out, then say what it did, as in: {0}:hp-=6 {0}:+poisoned\n",
                       name_in_words(now.characters.front())));
    }
    std::string words = ask("What happened? (Enter for no harm)", [&](std::string_view answer) {
      // The fight may bring conditions that the party has no entry for, and the story names them.
      after_fight_ = prepare(*rules_, now, {.edits = read_fight(*rules_, now, answer).edits}).party;
      return std::string(answer);
    });
    party_ = &after_fight_;
    if (read_fight(*rules_, now, words).stressful && !ask_yes_or_no("Was it stressful?", true)) {
      words += words.empty() ? "stressful=no" : " stressful=no";
    }
    return read_fight(*rules_, now, fights_.emplace_back(words.empty() ? "stressful=yes" : words));
  }

  void write_into(Script& script) const {
    if (offers_ < answers_.size()) {
      throw Error(Fault::usage, fmt::format("--more-dice gives {}, which is {} too many",
                                            answers_.size(), answers_.size() - offers_));
    }
    if (any_face_typed_) {
      script.call.rolls = fmt::format("{}", fmt::join(faces_, ","));
    }
    if (any_advice_ignored_) {
      script.answers = "";
      for (const bool answer : answers_) {
        *script.answers += answer ? "y," : "n,";
      }
      script.answers->pop_back();
    }
    script.call.encounters.insert(script.call.encounters.end(), fights_.begin(), fights_.end());
  }

  [[nodiscard]] bool were_asked() const { return were_asked_; }

 private:
  void turn_to_table(std::string_view rolling_for = "") {
    questions_->before_waiting();
    were_asked_ = true;
    narrator_.catch_up(*party_, *journal_, rolling_for);
  }

  bool ask_about_die(const Offer& offer, const Party& now) {
    const Character& character = now.characters[offer.who];
    if (!questions_->everything) {
      throw Error(Fault::usage, fmt::format("--more-dice has too few: after {} comes a d{} for {}",
                                            offers_, offer.sides, printable(character.id.text)));
    }
    turn_to_table();
    const auto pool = std::ranges::find(character.hit_dice, offer.sides, &HitDice::sides);
    return ask_yes_or_no(printable(fmt::format("{}, {}/{} hp, has {}d{} left. Spend one on {}?",
                                               character.id.text, character.hp, offer.maximum,
                                               pool->left, offer.sides, offer.activity->id.text)),
                         offer.advised);
  }

  const Rules* rules_;
  const Questions* questions_;
  Narrator narrator_;
  const Journal* journal_ = nullptr;
  /// Has an entry for all that the journal names.
  const Party* party_;
  Party after_fight_;
  SeededDice own_dice_;
  bool were_asked_ = false;

  std::vector<int> faces_;
  bool any_face_typed_ = false;
  std::vector<bool> answers_;
  std::size_t offers_ = 0;
  bool any_advice_ignored_ = false;
  std::vector<std::string> fights_;
};

}  // namespace

Result play(const Rules& rules, const Party& party, Script& script, const Questions& questions) {
  std::vector<bool> answers = read_answers(script.answers.value_or(""));
  if (questions.everything) {
    questions.before_waiting();
    ask_choices(rules, party, script.call);
  }
  Request request = read_request(rules, party, script.call);
  script.call.seed = std::to_string(request.seed);
  request.ask_about_fights = questions.encounters;
  request.offer_hit_dice = questions.everything || script.answers;
  const bool people_roll = questions.everything && !request.rolls && !request.extreme;

  Plan plan = prepare(rules, party, std::move(request));
  if (!questions.encounters && !plan.request.offer_hit_dice) {
    return resolve(std::move(plan));
  }
  People people(plan, questions, std::move(answers));
  Result result = resolve(plan, &people, people_roll ? &people : nullptr);
  people.write_into(script);
  if (people.were_asked()) {
    tell("\n");
  }
  return result;
}

}  // namespace rest::cli
