#include <utility>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/keeper.hpp"
#include "cli/output.hpp"
#include "rest/error.hpp"

namespace rest::cli {

int run_edit(Words arguments) {
  PartyOptions options;
  std::optional<bool> save;
  std::optional<std::string> state;
  bool dry_run = false;
  bool json = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back(
      {"-s,--save", "", "Write the change to the party file, as is the default.", &save});
  flags.push_back({"-n,--dry-run", "", "Show the change, and do not write it.", &dry_run});
  flags.push_back({"--json", "", "Print the result document in place of the report.", &json});
  flags.push_back(state_flag(state));
  flags.push_back(help_flag(help));
  Words words = parse_arguments(std::move(arguments), "edit", flags);
  if (help) {
    print(command_help(
        "rest edit WORD... [FLAG...]",
        "Changes the party between rests, and saves. A word is WHO:FIELD=V, +=V or -=V, or "
        "WHO:+CONDITION or -CONDITION. One with no WHO continues the last.",
        {"rest edit Mara:hp-=7 +poisoned Bran:resources.second-wind-=1",
         "rest edit Mara:level=6 hp=50/50", "rest edit stock:ration+=6 setting:place=wilds",
         "rest edit party:+Ana hp=9/9 hit_dice=d8 con=12 party:-Bran"},
        flags));
    return 0;
  }
  if (words.empty() && !options.rules) {
    throw Error(Fault::usage, "say what to change")
        .with_remedy("For example", {"edit", {"NAME:hp-=7", "stock:ration+=2"}});
  }

  Keeper keeper(options, saving_for(save, dry_run, options.piped() ? Saving::no : Saving::yes),
                json);
  const Campaign campaign = open_campaign(read_party_source(options), options);
  expect_state(campaign, state);
  const Script script{
      .call = {.words = std::move(words), .rules = options.rules_to_keep(campaign.file)}};
  const Rules& rules = *campaign.rules;
  keeper.finish(
      campaign, script,
      resolve(prepare(rules, campaign.party, read_request(rules, campaign.party, script.call))));
  return 0;
}

}  // namespace rest::cli
