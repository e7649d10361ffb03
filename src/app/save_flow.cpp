#include "rest/save_flow.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "app/campaign.hpp"
#include "app/console.hpp"
#include "app/play.hpp"
#include "platform/clock.hpp"

namespace rest {
namespace {

/// Mixes a text, less its carriage returns, into a hash. Every report pays for this on all its rule
/// files, so it takes eight bytes at a time.
std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
  if (text.find('\r') != std::string_view::npos) {
    std::string without(text);
    std::erase(without, '\r');
    return hash_text(hash, without);
  }
  const auto mix = [&](std::string_view bytes) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), bytes.size());
    hash = (hash ^ word) * golden_ratio;
    hash = (hash ^ (hash >> 32U)) * golden_ratio;
  };
  for (; text.size() > sizeof hash; text.remove_prefix(sizeof hash)) {
    mix({text.data(), sizeof hash});
  }
  mix(text);
  return hash;
}

/// Eight hexadecimal digits that change if the party file or any of its rule files does. Line ends
/// do not count.
std::string state_id(const Campaign& campaign) {
  std::uint64_t state = hash_text(0, campaign.file.source().text);
  for (const auto& rule_file : campaign.rules->files) {
    state = hash_text(state, rule_file->text);
  }
  return fmt::format("{:08x}", state >> 32U);
}

/// The command that saves the call's outcome, but only in the present state of `campaign`, if
/// given.
CommandLine replay_command(const RecordedCall& recorded, const Campaign* campaign) {
  CommandLine command = to_command(recorded);
  if (!recorded.call.procedure.empty()) {
    command.flags.emplace_back("--save");
  }
  if (campaign != nullptr) {
    command.add_option("--if-state", state_id(*campaign));
  }
  return command;
}

/// What the history calls a save: the call without its dice and encounters.
std::string history_command(Call call) {
  call.seed = call.rolls = std::nullopt;
  call.encounters.clear();
  return format_command(to_command({call}), {.rules = call.rules});
}

}  // namespace

CommandLine to_command(const RecordedCall& recorded) {
  const Call& call = recorded.call;
  CommandLine command{call.procedure.empty() ? "edit" : call.procedure, call.words};
  for (const auto& [name, value] : call.inputs) {
    // An input may be a switch, which takes its value only after "=".
    command.flags.push_back(fmt::format("--{}={}", name, value));
  }
  command.add_option("--days", call.days);
  command.add_option("--only", call.only);
  command.add_option("--except", call.except);
  for (const std::string& words : call.encounters) {
    command.add_option("--encounter", words);
  }
  command.add_option("--more-dice", recorded.more_dice);
  command.add_option("--rolls", call.rolls);
  command.add_option("--dice", call.dice);
  command.add_option("--seed", call.seed);
  return command;
}

void expect_state(const Campaign& campaign, std::string_view state) {
  if (state != state_id(campaign)) {
    throw Error(Fault::refused,
                printable(campaign.file.source().name) +
                    " or its rules have changed since that outcome was shown, so nothing was done")
        .with_remedy("To see whether it is saved already", {"log"});
  }
}

struct SaveFlow::Outcome {
  const Campaign* campaign;
  RecordedCall recorded;
  Result result;
  std::string party_json;
  /// The party file as it would be saved.
  std::string file;
  /// The report, unless it was shown ahead of a question.
  std::string unprinted;
  bool saves = false;

  /// An edit that changes nothing saves nothing: it would be a step that undo seems to skip.
  [[nodiscard]] bool is_empty_edit() const {
    return recorded.call.procedure.empty() && file == campaign->file.source().text;
  }

  /// What saving does to the party's system, as a clause that follows a verb. Often empty.
  [[nodiscard]] std::string switch_of_rules() const {
    const std::string& from = campaign->party.rules;
    const std::string& to = result.after.rules;
    if (from == to) {
      return "";
    }
    return fmt::format(", and switch the party {}to {}",
                       from.empty() ? "" : fmt::format("from {} ", printable(from)), printable(to));
  }
};

SaveFlow::SaveFlow(Console console, CommandTarget target, SaveOptions options)
    : console_(std::move(console)), target_(std::move(target)), options_(options) {
  if (options.saving == Saving::yes) {
    store_.emplace(target_.file());
  }
}

SaveFlow::Outcome SaveFlow::settle(app::Dialogue& dialogue, const Campaign& campaign,
                                   RecordedCall recorded) const {
  app::Played played = app::play(dialogue, campaign, recorded, options_);
  Outcome outcome{&campaign, std::move(recorded), std::move(played.result)};
  outcome.party_json = campaign.party_json(outcome.result.after);
  outcome.file = campaign.file.with_party(outcome.party_json);
  const bool asks = options_.saving == Saving::if_agreed;
  // Other formats are pasted for those who did not see the terminal.
  const bool seen = played.told && console_.style.format == Format::terminal;
  const Detail brief = seen ? Detail::outcome : Detail::usual;
  if (asks || !options_.json) {
    outcome.unprinted =
        text_report(outcome.result, console_.style, options_.verbose ? Detail::verbose : brief);
  }
  if (asks) {
    (options_.json ? console_.tell : console_.print)(std::exchange(outcome.unprinted, "") + "\n");
  }
  outcome.saves = !outcome.is_empty_edit() &&
                  (asks ? confirm(dialogue, outcome) : options_.saving == Saving::yes);
  return outcome;
}

void SaveFlow::run(const Campaign& campaign, RecordedCall recorded) {
  if (!recorded.call.procedure.empty() && !recorded.call.seed) {
    recorded.call.seed = std::to_string(random_seed());
  }
  app::Dialogue dialogue(console_, [&] { store_.reset(); });
  Outcome outcome = dialogue.run([&] { return settle(dialogue, campaign, recorded); });
  const bool asks = options_.saving == Saving::if_agreed;
  const bool saves = outcome.saves;
  std::string out = std::move(outcome.unprinted);
  const bool closes = !options_.json && !outcome.is_empty_edit() && !target_.piped();
  const std::string closing = closes ? (asks ? "" : "\n") + closing_line(outcome, saves) : "";
  // Other formats are for pasting, so they get the report alone.
  const bool closes_apart = console_.style.format != Format::terminal;
  if (options_.json) {
    append_json_report(out, outcome.result, outcome.party_json,
                       {.saved = saves, .rules_folder = campaign.rules_folder});
  } else if (!closes_apart) {
    out += closing;
  }
  if (saves) {
    app::announce_change(console_, store_, save(outcome), out);
  } else {
    store_.reset();
    console_.print(out);
  }
  if (closes_apart) {
    console_.tell(closing);
  }
}

bool SaveFlow::confirm(app::Dialogue& dialogue, const Outcome& outcome) const {
  try {
    const std::optional<HistoryStep> last = Store(target_.file()).current();
    if (last && last->note.command == history_command(outcome.recorded.call)) {
      console_.tell(fmt::format("This repeats the last save, made at {}.\n",
                                platform::local_time(last->time)));
    }
  } catch (const Error& error) {
    console_.tell(fmt::format("rest: {}\n", error.what()));
  }
  const int day = outcome.result.after.day;
  const std::string what = day != outcome.campaign->party.day ? fmt::format("day {}", day) : "this";
  try {
    return dialogue.ask_yes_or_no(fmt::format("Save {}{}?", what, outcome.switch_of_rules()), true);
  } catch (const Error&) {
    // The input has ended.
    return false;
  }
}

Receipt SaveFlow::save(const Outcome& outcome) {
  const bool waited = !store_;
  try {
    if (waited) {
      store_.emplace(target_.file());
    }
    return store_->save(outcome.campaign->file.source().text, outcome.file,
                        save_note(outcome.result, history_command(outcome.recorded.call)));
  } catch (const Error& error) {
    if (!waited) {
      throw;
    }
    // The file may have changed during the wait, so the command is for what it holds now.
    const std::optional<Campaign> now = app::try_open_campaign(target_);
    const CommandLine retry = replay_command(outcome.recorded, now ? &*now : nullptr);
    throw Error(error.fault(), fmt::format("{}\nTo try again with the same dice and answers:\n  {}",
                                           error.what(), format_command(retry, target_)));
  }
}

std::string SaveFlow::closing_line(const Outcome& outcome, bool saved) const {
  if (saved) {
    const std::string& rules = outcome.result.after.rules;
    const bool switched = rules != outcome.campaign->party.rules;
    return fmt::format("Saved{}. To take it back: {}\n",
                       switched ? ", and the party now uses " + printable(rules) : "",
                       format_command({"undo"}, target_));
  }
  const CommandLine keep = replay_command(outcome.recorded, outcome.campaign);
  return fmt::format("Not saved. To keep this outcome{}:\n  {}\n", outcome.switch_of_rules(),
                     format_command(keep, target_));
}

}  // namespace rest
