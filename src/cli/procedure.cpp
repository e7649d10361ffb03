#include <utility>

#include "cli/call_flags.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "rest/engine.hpp"
#include "rest/report.hpp"

namespace rest::cli {

int run_procedure(const std::string& name, Words arguments) {
  PartyOptions options;
  Call call{.procedure = name};
  bool json = false;
  bool help = false;
  Flags flags;
  options.add_flags(flags);
  flags.push_back({"--json", "", "Print the result document in place of the report.", &json});
  add_call_flags(flags, call);
  flags.push_back(help_flag(help));
  arguments = take_flags(std::move(arguments), flags);
  if (help) {
    print(procedure_help("", name, options, flags));
    return 0;
  }

  const Campaign campaign = open_for(call, options);
  const Rules& rules = *campaign.rules;
  read_inputs_and_words(std::move(arguments), rules, flags, call);
  call.rules = options.rules_to_keep();
  const Result result =
      resolve(prepare(rules, campaign.party, read_request(rules, campaign.party, call)));
  std::string out;
  if (json) {
    append_json_report(out, result, campaign.file.party_json(rules, campaign.party, result.after));
  } else {
    out = text_report(result, output_style());
  }
  print(out);
  return 0;
}

}  // namespace rest::cli
