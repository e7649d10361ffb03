#include <system_error>
#include <utility>

#include "cli/call_flags.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/keeper.hpp"
#include "cli/output.hpp"
#include "cli/play.hpp"
#include "cli/prompt.hpp"
#include "platform/terminal.hpp"

namespace rest::cli {
namespace {

struct Switches {
  std::optional<bool> save;
  bool dry_run = false;
  bool ask = false;
  bool json = false;
  bool help = false;
  std::optional<std::string> state;
};

Flags procedure_flags(PartyOptions& options, Switches& switches, Script& script) {
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"-s,--save", "", "Write the outcome to the party file.", &switches.save});
  flags.push_back({"-n,--dry-run", "", "Do not write it, and do not offer to.", &switches.dry_run});
  flags.push_back({"--ask", "", "Ask for choices, each roll and further hit dice.", &switches.ask});
  flags.push_back(
      {"--json", "", "Print the result document in place of the report.", &switches.json});
  add_call_flags(flags, script.call);
  flags.push_back({"--more-dice", "y,n",
                   "For replays: whether each hit die that --ask would offer is spent.",
                   &script.answers});
  flags.push_back(state_flag(switches.state));
  flags.push_back(help_flag(switches.help));
  return flags;
}

/// With `--ask` someone is there to answer even if the output goes elsewhere.
bool someone_is_there(const PartyOptions& options, const Switches& switches) {
  using platform::is_terminal;
  using platform::Stream;
  if (!switches.ask) {
    return !switches.state && !options.piped() && at_terminal();
  }
  if (switches.state) {
    throw Error(Fault::usage, "--ask and --if-state contradict each other; give only one");
  }
  if (options.piped() || !is_terminal(Stream::input) || !is_terminal(Stream::error)) {
    throw Error(Fault::usage,
                "--ask needs a terminal to ask on; in a script, give the choices as "
                "words and the players' dice as NAME:rolls=6,3");
  }
  return true;
}

}  // namespace

int run_procedure(const std::string& name, Words arguments) {
  PartyOptions options;
  Switches switches;
  Script script{.call = {.procedure = name}};
  const Flags flags = procedure_flags(options, switches, script);
  arguments = take_flags(std::move(arguments), flags);
  if (switches.help) {
    print(procedure_help("", name, options, flags));
    return 0;
  }

  const bool attended = someone_is_there(options, switches);
  std::error_code ignored;
  const bool offers = attended && is_regular_file(options.path(), ignored);
  Keeper keeper(
      options, saving_for(switches.save, switches.dry_run, offers ? Saving::if_agreed : Saving::no),
      switches.json);
  const Campaign campaign = open_for(script.call, options);
  expect_state(campaign, switches.state);
  read_inputs_and_words(std::move(arguments), *campaign.rules, flags, script.call);
  script.call.rules = options.rules_to_keep(campaign.file);
  const Result result = play(*campaign.rules, campaign.party, script,
                             {.encounters = attended,
                              .everything = switches.ask,
                              .style = output_style(),
                              .before_waiting = [&] { keeper.unlock(); }});
  keeper.finish(campaign, script, result);
  return 0;
}

}  // namespace rest::cli
