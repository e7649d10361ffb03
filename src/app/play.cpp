#include "app/play.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/live_report.hpp"
#include "text/parse.hpp"

namespace rest::app {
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

/// Asks the players for rolls, hit dice and the outcome of fights, and records their answers.
class InteractivePlayers final : public Chooser, public Dice {
 public:
  InteractivePlayers(const Console& console, const Plan& plan, Asking asking,
                     std::function<void()> before_waiting, std::vector<bool> answers)
      : console_(&console),
        rules_(plan.rules),
        request_(&plan.request),
        asking_(asking),
        before_waiting_(std::move(before_waiting)),
        report_(console, plan, asking == Asking::everything),
        party_(&plan.party),
        own_dice_(plan.request.seed),
        answers_(std::move(answers)) {}

  void follow(const Journal& journal) override { journal_ = &journal; }

  int roll(const Throw& die) override {
    before_question(die.step);
    const std::string question =
        fmt::format("{} rolls d{} for {}{}:", die.who == the_party ? "The GM" : die.name, die.sides,
                    die.step, faces_.empty() ? " (Enter rolls it)" : "");
    return faces_.emplace_back(ask(*console_, printable(question), [&](std::string_view answer) {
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
    before_question();
    if (fights_.empty()) {
      console_->tell(
          fmt::format("Play it out, then say what it did, as in: {0}:hp-=6 {0}:+poisoned\n",
                      name_in_words(now.characters.front())));
    }
    std::string words =
        ask(*console_, "What happened? (Enter for no harm)", [&](std::string_view answer) {
          // The fight may bring conditions that the party has no entry for, and the report names
          // them.
          after_fight_ =
              prepare(*rules_, now, {.edits = read_fight(*rules_, now, answer, *request_).edits})
                  .party;
          return std::string(answer);
        });
    party_ = &after_fight_;
    if (read_fight(*rules_, now, words, *request_).stressful &&
        !ask_yes_or_no(*console_, "Was it stressful?", true)) {
      words += words.empty() ? "stressful=no" : " stressful=no";
    }
    return read_fight(*rules_, now, fights_.emplace_back(words.empty() ? "stressful=yes" : words),
                      *request_);
  }

  void record(RecordedCall& recorded) const {
    if (offers_ < answers_.size()) {
      throw Error(Fault::usage, fmt::format("--more-dice gives {}, which is {} too many",
                                            answers_.size(), answers_.size() - offers_));
    }
    if (any_face_typed_) {
      recorded.call.rolls = fmt::format("{}", fmt::join(faces_, ","));
    }
    if (any_advice_ignored_) {
      recorded.more_dice = "";
      for (const bool answer : answers_) {
        *recorded.more_dice += answer ? "y," : "n,";
      }
      recorded.more_dice->pop_back();
    }
    recorded.call.encounters.insert(recorded.call.encounters.end(), fights_.begin(), fights_.end());
  }

  void tell_the_rest(const Result& result) { report_.catch_up(result.after, result.journal, ""); }

  [[nodiscard]] bool were_asked() const { return were_asked_; }

 private:
  void before_question(std::string_view rolling_for = "") {
    before_waiting_();
    were_asked_ = true;
    report_.catch_up(*party_, *journal_, rolling_for);
  }

  bool ask_about_die(const Offer& offer, const Party& now) {
    const Character& character = now.characters[offer.who];
    if (asking_ != Asking::everything) {
      throw Error(Fault::usage, fmt::format("--more-dice has too few: after {} comes a d{} for {}",
                                            offers_, offer.sides, printable(character.id.text)));
    }
    before_question();
    const auto pool = std::ranges::find(character.hit_dice, offer.sides, &HitDice::sides);
    return ask_yes_or_no(*console_,
                         printable(fmt::format("{}, {}/{} hp, has {}d{} left. Spend one on {}?",
                                               character.id.text, character.hp, offer.maximum,
                                               pool->left, offer.sides, offer.activity->id.text)),
                         offer.advised);
  }

  const Console* console_;
  const BoundRules* rules_;
  const Request* request_;
  Asking asking_;
  std::function<void()> before_waiting_;
  LiveReport report_;
  const Journal* journal_ = nullptr;
  /// The party in which the journal's conditions and items are looked up.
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

bool is_told_live(const SaveOptions& options, const Plan& plan) {
  return options.asking == Asking::everything && plan.request.days == 1;
}

Result play(const Console& console, const Campaign& campaign, RecordedCall& recorded,
            const SaveOptions& options, const std::function<void()>& before_waiting) {
  const BoundRules& rules = *campaign.rules;
  const Asking asking = options.asking;
  const bool everything = asking == Asking::everything;
  std::vector<bool> answers = read_answers(recorded.more_dice.value_or(""));
  if (everything) {
    before_waiting();
    ask_choices(console, rules, campaign.party, recorded.call);
  }
  Request request = read_request(rules, campaign.party, recorded.call);
  if (!recorded.call.procedure.empty()) {
    recorded.call.seed = std::to_string(request.seed);
  }
  request.ask_about_fights = asking != Asking::nothing;
  request.offer_hit_dice = everything || recorded.more_dice;
  const bool players_roll = everything && !request.rolls && !request.extreme;

  Plan plan = prepare(rules, campaign.party, std::move(request));
  const bool keeps_events = options.json || options.verbose || !is_long_trek(plan);
  const auto run = [&](Plan own, Chooser* chooser, Dice* dice) {
    return keeps_events ? resolve(std::move(own), chooser, dice)
                        : resolve_in_summary(std::move(own), chooser, dice);
  };
  if (!plan.request.ask_about_fights && !plan.request.offer_hit_dice) {
    return run(std::move(plan), nullptr, nullptr);
  }
  InteractivePlayers players(console, plan, asking, before_waiting, std::move(answers));
  Result result = run(plan, &players, players_roll ? &players : nullptr);
  players.record(recorded);
  if (is_told_live(options, plan)) {
    players.tell_the_rest(result);
  }
  if (players.were_asked()) {
    console.tell("\n");
  }
  return result;
}

}  // namespace rest::app
