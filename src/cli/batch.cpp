#include "rest/batch.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/long_run.hpp"
#include "cli/output.hpp"
#include "cli/prompt.hpp"
#include "cli/retype.hpp"
#include "platform/terminal.hpp"
#include "rest/app.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

void read_input_from(const std::string& path) {
  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory): it is still standard input.
  if (std::freopen(path.c_str(), "rb", stdin) == nullptr) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(Fault::invalid_file, fmt::format("cannot read {}: {}", printable(path), cause));
  }
}

void warn(std::string_view message) { tell(fmt::format("rest: {}\n", message)); }

int answer_input(const BatchOptions& options) {
  Progress progress;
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

int run_batch(Words arguments) {
  PartyOptions options;
  std::optional<std::string> threads;
  bool save = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"-s,--save", "", "Save each line that acts on the party file.", &save});
  flags.push_back(threads_flag(threads));
  flags.push_back(help_flag(help));
  const Words words = parse_arguments(std::move(arguments), "batch", flags);
  if (help) {
    print(command_help(
        "rest batch [FILE] [FLAG...]",
        "Reads one JSON request a line, and answers each with one line. A request has a procedure, "
        "and may have id, words, inputs, days, seed, rules, only, rolls, dice, encounter and "
        "party. Those without a party act on the party file, one after another.",
        {R"(echo '{"procedure": "long", "words": ["Mara:hp=9"]}' | rest batch)",
         "rest batch requests.jsonl > answers.jsonl"},
        flags));
    return 0;
  }
  expect_at_most(1, words, "batch");
  if (options.piped()) {
    throw Error(Fault::usage,
                R"(batch cannot read --party from standard input; name a file, or give each )"
                R"(request a "party")");
  }
  BatchOptions batch{
      .party = options.path(),
      .rules = options.rules,
      .save = save,
      .threads = read_threads(threads),
      .command =
          [](const Call& call) { return format_command(retype({call}), {.rules = call.rules}); },
      .explain = [&](const Error& error) { return explain_error(error, options); },
      .warn = warn};
  if (!words.empty() && words.front() != "-") {
    batch.name = words.front();
    read_input_from(batch.name);
  }
  return answer_input(batch);
}

}  // namespace rest::cli
