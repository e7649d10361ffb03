#include <utility>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "rest/report.hpp"

namespace rest::cli {

int run_status(Words arguments) {
  PartyOptions options;
  bool json = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"--json", "", "Print the party and its reminders as JSON.", &json});
  flags.push_back(help_flag(help));
  expect_at_most(0, parse_arguments(std::move(arguments), "status", flags), "status");
  if (help) {
    print(command_help("rest status [FLAG...]",
                       "Shows the party at a glance, with what its system tracks and any warnings.",
                       {"rest status", "rest status --party north.json"}, flags));
    return 0;
  }
  const Campaign campaign = open_campaign(read_party_source(options), options);
  const Rules& rules = *campaign.rules;
  print(json ? json_status(rules, campaign.party,
                           campaign.file.party_json(rules, campaign.party, campaign.party),
                           campaign.rules_folder)
             : text_status(rules, campaign.party, output_style()));
  return 0;
}

}  // namespace rest::cli
