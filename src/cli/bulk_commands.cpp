#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fmt/format.h>

#include "arguments.hpp"
#include "console.hpp"
#include "rest/batch.hpp"
#include "rest/odds.hpp"
#include "rest/save_flow.hpp"
#include "rest/terminal.hpp"

namespace rest::cli {
namespace {

/// 0, for one on each core, if the flag was not given.
unsigned read_threads(const Arguments& arguments) {
  constexpr unsigned most = 256;
  const auto typed = arguments.value("--threads");
  return typed ? read_count("--threads", *typed, most) : 0;
}

Odds forecast_with_progress(const Plan& plan, OddsOptions options) {
  ProgressLine progress;
  options.progress = [&](std::uint64_t done) {
    progress.show(fmt::format("{} of {} trials", done, options.trials));
  };
  return forecast(plan, options);
}

int answer_standard_input(const BatchOptions& options) {
  ProgressLine progress;
  const bool answers_show = platform::is_terminal(platform::Stream::output);
  std::error_code cause;
  const auto write = [&](std::string_view answers, std::size_t line) {
    if (cause = platform::write_all(platform::Stream::output, answers); cause) {
      throw output_error(cause);
    }
    if (!answers_show) {
      progress.show(fmt::format("{} lines", line));
    }
  };
  // Another thread may be waiting for input that never comes, so the process ends here.
  const auto leave = [&](const Error& error) {
    if (options.save || cause != std::errc::broken_pipe) {
      warn(error.what());
    }
    std::_Exit(static_cast<int>(error.fault()));
  };
  const auto fault = answer_batch({platform::read_input, write, leave}, options);
  return fault ? static_cast<int>(*fault) : 0;
}

}  // namespace

int run_odds(Arguments& arguments) {
  constexpr unsigned most_trials = 1'000'000'000;
  if (arguments.procedure().empty()) {
    throw Error(Fault::usage, "a procedure comes first")
        .with_remedy("For example", {"odds", {"long"}, {"--days", "20"}});
  }
  const Style style = output_style(arguments.format());
  OddsOptions options{.threads = read_threads(arguments)};
  if (const auto trials = arguments.value("--trials")) {
    options.trials = read_count("--trials", *trials, most_trials);
  }
  const Campaign campaign =
      open_campaign(arguments.target(), arguments.procedure(), names_in(commands()));
  Call call = arguments.read_call(campaign);
  // Nothing is saved, so the party's rules do not change.
  call.rules.reset();
  const Plan plan =
      prepare(*campaign.rules, campaign.party, read_request(*campaign.rules, campaign.party, call));
  const Odds odds = forecast_with_progress(plan, options);
  print(arguments.is_on("--json") ? json_odds(plan, odds) : text_odds(plan, odds, style));
  return 0;
}

int run_batch(Arguments& arguments) {
  const CommandTarget target = arguments.target();
  if (target.piped()) {
    throw Error(Fault::usage,
                R"(batch cannot read --party from standard input; name a file, or give each )"
                R"(request a "party")");
  }
  BatchOptions options{.party = target.file(),
                       .rules = target.rules,
                       .save = arguments.is_on("--save"),
                       .threads = read_threads(arguments),
                       .command =
                           [](const Call& call) {
                             return format_command(to_command({call}), {.rules = call.rules});
                           },
                       .explain = [&](const Error& error) { return explain_error(error, target); },
                       .warn = warn};
  if (const Words& words = arguments.words(); !words.empty() && words.front() != "-") {
    options.name = words.front();
    if (std::freopen(options.name.c_str(), "rb", stdin) == nullptr) {
      const std::string cause = std::generic_category().message(errno);
      throw Error(Fault::invalid_file,
                  fmt::format("cannot read {}: {}", printable(options.name), cause));
    }
  }
  return answer_standard_input(options);
}

}  // namespace rest::cli
