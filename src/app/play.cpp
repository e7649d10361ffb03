#include "app/play.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/ask_choices.hpp"
#include "app/players.hpp"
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

/// Stops a run whose plan has just been given more choices.
struct ChoicesMade : std::exception {};

/// The players, who also choose what they do when the rest comes to it.
class ChoosingPlayers final : public Players {
 public:
  /// `asker` is null if they do not choose. They `have_chosen` in an earlier run.
  ChoosingPlayers(const Plan& plan, Session& session, ChoiceAsker* asker, bool have_chosen)
      : Players(plan, session, asker != nullptr),
        report_(&session.report),
        asker_(asker),
        have_chosen_(have_chosen) {}

  void begin_step(const Party& now) override {
    if (asker_ == nullptr || steps_begun_++ != asker_->order().steps_before_choosing) {
      return;
    }
    if (have_chosen_) {
      report_->pass_over(journal());
      return;
    }
    const std::size_t before = asker_->words().size();
    asker_->ask_each(now, [&] { catch_up(); });
    if (asker_->words().size() > before) {
      throw ChoicesMade();
    }
  }

 private:
  LiveReport* report_;
  ChoiceAsker* asker_;
  bool have_chosen_;
  std::size_t steps_begun_ = 0;
};

void record(const Session& session, const Answerer& players, RecordedCall& recorded) {
  const Answers& answers = session.answers;
  if (players.offers_made() < answers.more_dice.size()) {
    throw Error(Fault::usage,
                fmt::format("--more-dice gives {}, which is {} too many", answers.more_dice.size(),
                            answers.more_dice.size() - players.offers_made()));
  }
  if (session.any_face_typed) {
    std::vector<int> faces(answers.dice.size());
    std::ranges::transform(answers.dice, faces.begin(), &Answers::Die::face);
    recorded.call.rolls = fmt::format("{}", fmt::join(faces, ","));
  }
  if (players.ignored_advice()) {
    recorded.more_dice = "";
    for (const bool answer : answers.more_dice) {
      *recorded.more_dice += answer ? "y," : "n,";
    }
    recorded.more_dice->pop_back();
  }
  std::ranges::copy(answers.fights, std::back_inserter(recorded.call.encounters));
}

Result resolve_for(const SaveOptions& options, Plan plan, Chooser* chooser, Dice* dice) {
  const bool keeps_events = options.json || options.verbose || !is_long_trek(plan);
  return keeps_events ? resolve(std::move(plan), chooser, dice)
                      : resolve_in_summary(std::move(plan), chooser, dice);
}

}  // namespace

Played play(Dialogue& dialogue, const Campaign& campaign, RecordedCall& recorded,
            const SaveOptions& options) {
  const bool everything = options.asking == Asking::everything;
  Session session{&dialogue, LiveReport(dialogue, everything),
                  Answers{.more_dice = read_answers(recorded.more_dice.value_or(""))}, everything};
  const auto plan_with = [&](const Words& words) {
    Call call = recorded.call;
    call.words.insert(call.words.end(), words.begin(), words.end());
    Request request = read_request(*campaign.rules, campaign.party, call);
    request.ask_about_fights = options.asking != Asking::nothing;
    request.offer_hit_dice = everything || recorded.more_dice;
    return prepare(*campaign.rules, campaign.party, std::move(request));
  };
  if (options.asking == Asking::nothing && !recorded.more_dice) {
    return {resolve_for(options, plan_with({}), nullptr, nullptr)};
  }
  std::optional<ChoiceAsker> asker;
  if (everything) {
    asker.emplace(dialogue, plan_with, session.answers).ask_about_opening();
  }
  // A plan cannot change while it runs. So once the players have chosen, the rest is played again
  // from its start, with the answers so far.
  for (bool have_chosen = false;; have_chosen = true) {
    const Plan plan = asker ? asker->plan() : plan_with({});
    ChoosingPlayers players(plan, session, asker ? &*asker : nullptr, have_chosen);
    const bool players_roll = everything && !plan.request.rolls && !plan.request.extreme;
    try {
      Played played{resolve_for(options, plan, &players, players_roll ? &players : nullptr)};
      record(session, players, recorded);
      std::ranges::copy(asker ? asker->words() : Words(), std::back_inserter(recorded.call.words));
      played.told = everything && plan.request.days == 1 && session.report.has_begun();
      if (played.told) {
        session.report.catch_up(plan, played.result.after, played.result.journal, "");
      }
      dialogue.tell(dialogue.has_asked() ? "\n" : "");
      return played;
    } catch (const ChoicesMade&) {
      continue;
    }
  }
}

}  // namespace rest::app
