#include "cli/keeper.hpp"

#include <utility>

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "cli/retype.hpp"
#include "platform/clock.hpp"
#include "rest/app.hpp"
#include "rest/report.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

/// The command that saves the script's outcome, if the campaign is still as it is now.
CommandLine replay(const Script& script, const Campaign& campaign) {
  CommandLine command = retype(script);
  if (!script.call.procedure.empty()) {
    command.flags.emplace_back("--save");
  }
  command.add_option("--if-state", state_id(campaign.file, *campaign.rules));
  return command;
}

}  // namespace

Saving saving_for(std::optional<bool> save, bool dry_run, Saving with_neither) {
  if (save == true && dry_run) {
    throw Error(Fault::usage, "--save and --dry-run contradict each other; give only one");
  }
  if (save == true) {
    return Saving::yes;
  }
  return save == false || dry_run ? Saving::no : with_neither;
}

Flag state_flag(std::optional<std::string>& state) {
  return {"--if-state", "ID",
          "For replays: refuse if the party or its rules have changed, and ask nothing.", &state};
}

void expect_state(const Campaign& campaign, const std::optional<std::string>& state) {
  if (state && state != state_id(campaign.file, *campaign.rules)) {
    throw Error(
        Fault::refused,
        fmt::format(
            "{} or its rules have changed since that outcome was shown, so nothing was done",
            printable(campaign.file.source().name)))
        .with_remedy("To see whether it is saved already", {"log"});
  }
}

struct Keeper::Outcome {
  const Campaign* campaign;
  const Script* script;
  const Result* result;
  std::string party_json;

  [[nodiscard]] std::string file() const { return campaign->file.with_party(party_json); }

  /// What was asked for, without how it fell out.
  [[nodiscard]] std::string intent() const {
    Call call = script->call;
    call.seed = call.rolls = std::nullopt;
    call.encounters.clear();
    return format_command(retype({std::move(call)}), {.rules = script->call.rules});
  }

  /// What saving does to the party's system, as a clause that follows a verb. Often empty.
  [[nodiscard]] std::string switch_of_rules() const {
    const std::string& from = campaign->party.rules;
    const std::string& to = result->after.rules;
    if (from == to) {
      return "";
    }
    return fmt::format(", and switch the party {}to {}",
                       from.empty() ? "" : fmt::format("from {} ", printable(from)), printable(to));
  }

  [[nodiscard]] std::string question() const {
    const int day = result->after.day;
    return fmt::format("Save {}{}?",
                       day != campaign->party.day ? fmt::format("day {}", day) : "this",
                       switch_of_rules());
  }
};

Keeper::Keeper(PartyOptions options, Saving saving, bool json)
    : options_(std::move(options)), saving_(saving), json_(json) {
  if (saving == Saving::yes) {
    store_.emplace(options_.path());
  }
}

void Keeper::finish(const Campaign& campaign, const Script& script, const Result& result) {
  const Outcome outcome{&campaign, &script, &result,
                        campaign.file.party_json(*campaign.rules, campaign.party, result.after)};
  const bool asks = saving_ == Saving::if_agreed;
  std::string out = asks || !json_ ? text_report(result, output_style()) : "";
  if (asks) {
    (json_ ? tell : print)(std::exchange(out, "") + "\n");
  }
  // Saved, such an edit would be a step that undo seems to skip.
  const bool idle = script.call.procedure.empty() && outcome.file() == campaign.file.source().text;
  const bool saves = !idle && (asks ? agreed(outcome) : saving_ == Saving::yes);
  const std::optional<Receipt> receipt = saves ? std::optional(save(outcome)) : std::nullopt;
  if (json_) {
    append_json_report(out, result, outcome.party_json,
                       {.saved = saves, .rules_folder = campaign.rules_folder});
  } else if (saves || (!idle && !options_.piped())) {
    out += (asks ? "" : "\n") + closing(outcome, saves);
  }
  if (receipt) {
    print_or_take_back(out, *receipt);
  } else {
    unlock();
    print(out);
  }
}

bool Keeper::agreed(const Outcome& outcome) const {
  try {
    const std::optional<HistoryStep> last = Store(options_.path()).current();
    if (last && last->note.command == outcome.intent()) {
      tell(fmt::format("This repeats the last save, made at {}.\n",
                       platform::local_time(last->time)));
    }
  } catch (const Error& error) {
    tell(fmt::format("rest: {}\n", error.what()));
  }
  try {
    return ask_yes_or_no(outcome.question(), true);
  } catch (const Error&) {
    // The input has ended.
    return false;
  }
}

Receipt Keeper::save(const Outcome& outcome) {
  const bool waited = !store_;
  try {
    if (waited) {
      store_.emplace(options_.path());
    }
    Receipt receipt = store_->save(outcome.campaign->file.source().text, outcome.file(),
                                   {.command = outcome.intent(),
                                    .day = outcome.result->after.day,
                                    .report = text_report(*outcome.result)});
    close_store(store_);
    return receipt;
  } catch (const Error& error) {
    throw waited ? with_retry(error, *outcome.script) : error;
  }
}

/// The file may have changed, so the command is made out for what it holds now.
Error Keeper::with_retry(const Error& error, const Script& script) const {
  CommandLine command = retype(script);
  try {
    command = replay(script, open_campaign(read_party_source(options_), options_));
  } catch (const Error&) {
    command.flags.emplace_back("--save");
  }
  return {error.fault(), fmt::format("{}\nTo try again with the same dice and answers:\n  {}",
                                     error.what(), format_command(command, options_))};
}

std::string Keeper::closing(const Outcome& outcome, bool saved) const {
  if (saved) {
    const std::string& rules = outcome.result->after.rules;
    return fmt::format("Saved{}. To take it back: {}\n",
                       rules == outcome.campaign->party.rules
                           ? ""
                           : ", and the party now uses " + printable(rules),
                       format_command({"undo"}, options_));
  }
  return fmt::format("Not saved. To keep this outcome{}:\n  {}\n", outcome.switch_of_rules(),
                     format_command(replay(*outcome.script, *outcome.campaign), options_));
}

void close_store(std::optional<Store>& store) {
  const std::vector<std::string> warnings = store->warnings();
  store.reset();
  for (const std::string& warning : warnings) {
    tell(fmt::format("rest: {}\n", warning));
  }
}

}  // namespace rest::cli
