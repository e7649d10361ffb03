#include "rest/odds.hpp"

#include <utility>

#include <fmt/format.h>

#include "cli/call_flags.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/long_run.hpp"
#include "cli/output.hpp"
#include "rest/error.hpp"

namespace rest::cli {
namespace {

Odds forecast_with_progress(const Plan& plan, OddsOptions options) {
  Progress progress;
  options.progress = [&](std::uint64_t done) {
    progress.show(fmt::format("{} of {} trials", done, options.trials));
  };
  return forecast(plan, options);
}

std::string odds_help(const Flags& flags) {
  return command_help(
      "rest odds PROCEDURE [WORD...] [FLAG...]",
      "Runs a procedure many times and prints probabilities. It takes the procedure's own words "
      "and flags, and never writes.",
      {"rest odds long --days 20", "rest odds short Mara:hp=9 --trials 100000 --json"}, flags);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved from, which the check misses.
int run_odds(Words arguments) {
  constexpr unsigned most_trials = 1'000'000'000;
  PartyOptions options;
  Call call;
  std::optional<std::string> trials;
  std::optional<std::string> threads;
  bool json = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"--trials", "N", "How many times to run it. Default: 10000.", &trials});
  flags.push_back({"--json", "", "Print JSON in place of the tables.", &json});
  add_call_flags(flags, call);
  flags.push_back(threads_flag(threads));
  flags.push_back(help_flag(help));
  Words words = take_flags(std::move(arguments), flags);
  if (!words.empty() && !words.front().starts_with('-')) {
    call.procedure = std::move(words.front());
    words.erase(words.begin());
  }
  if (help) {
    print(call.procedure.empty() ? odds_help(flags)
                                 : procedure_help("odds", call.procedure, options, flags));
    return 0;
  }
  if (call.procedure.empty()) {
    throw Error(Fault::usage, "a procedure comes first")
        .with_remedy("For example", {"odds", {"long"}, {"--days", "20"}});
  }
  const OddsOptions how{
      .trials = trials ? read_count("--trials", *trials, most_trials) : OddsOptions::usual_trials,
      .threads = read_threads(threads)};

  const Campaign campaign = open_for(call, options);
  const Rules& rules = *campaign.rules;
  read_inputs_and_words(std::move(words), rules, flags, call);
  Request request = read_request(rules, campaign.party, call);
  const Plan plan = prepare(rules, campaign.party, std::move(request));
  const Odds odds = forecast_with_progress(plan, how);
  print(json ? json_odds(plan, odds) : text_odds(plan, odds, output_style()));
  return 0;
}

}  // namespace rest::cli
