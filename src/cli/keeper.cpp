#include "cli/keeper.hpp"

#include <utility>

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "cli/retype.hpp"
#include "platform/clock.hpp"
#include "rest/report.hpp"

namespace rest::cli {

Saving saving_for(bool save, bool dry_run, Saving with_neither) {
  if (save && dry_run) {
    throw Error(Fault::usage, "--save and --dry-run contradict each other; give only one");
  }
  if (save) {
    return Saving::yes;
  }
  return dry_run ? Saving::no : with_neither;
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
    return retype({std::move(call)}, {});
  }

  [[nodiscard]] std::string question() const {
    const int day = result->after.day;
    return day != campaign->party.day ? fmt::format("Save day {}?", day) : "Save this?";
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
  if (saves) {
    save(outcome);
  }
  if (json_) {
    append_json_report(out, result, outcome.party_json, {.saved = saves});
  } else if (saves || (!idle && !options_.piped())) {
    out += (asks ? "" : "\n") + closing(outcome, saves);
  }
  if (saves) {
    print_or_take_back(out, outcome);
  } else {
    print(out);
  }
}

bool Keeper::agreed(const Outcome& outcome) const {
  try {
    const std::optional<Save> last = Store(options_.path()).find();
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

void Keeper::save(const Outcome& outcome) {
  const bool waited = !store_;
  try {
    if (waited) {
      store_.emplace(options_.path());
    }
    store_->save(outcome.campaign->file.source().text, outcome.file(),
                 {.command = outcome.intent(),
                  .day = outcome.result->after.day,
                  .report = text_report(*outcome.result)});
  } catch (const Error& error) {
    if (!waited) {
      throw;
    }
    throw Error(error.fault(),
                fmt::format("{}\nTo try again with the same dice and answers:\n  {}", error.what(),
                            retype(*outcome.script, options_, {"--save"})));
  }
  close_store(store_);
}

std::string Keeper::closing(const Outcome& outcome, bool saved) const {
  if (saved) {
    return fmt::format("Saved. To take it back: {}\n", retype_command({"undo"}, options_));
  }
  const bool edits_only = outcome.script->call.procedure.empty();
  return fmt::format("Not saved. To keep this outcome:\n  {}\n",
                     retype(*outcome.script, options_, edits_only ? Words{} : Words{"--save"}));
}

/// A script that sees a failure may well try again, so the failed call must not have counted.
void Keeper::print_or_take_back(const std::string& text, const Outcome& outcome) const {
  try {
    print(text);
  } catch (const Error& error) {
    try {
      if (Store store(options_.path()); store.read().text == outcome.file()) {
        store.undo();
      } else {
        throw Error(Fault::cannot_write, "the party has changed since");
      }
    } catch (const Error& lasting) {
      throw Error(error.fault(), fmt::format("{}; the outcome is saved all the same: {}",
                                             error.what(), lasting.what()));
    }
    throw;
  }
}

void close_store(std::optional<Store>& store) {
  const std::vector<std::string> warnings = store->warnings();
  store.reset();
  for (const std::string& warning : warnings) {
    tell(fmt::format("rest: {}\n", warning));
  }
}

}  // namespace rest::cli
