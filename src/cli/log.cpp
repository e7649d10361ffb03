#include <utility>

#include "cli/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "rest/app.hpp"
#include "rest/store.hpp"

namespace rest::cli {

int run_log(Words arguments) {
  PartyOptions options;
  bool help = false;
  const Flags flags{options.file_flag(), help_flag(help)};
  const Words words = parse_arguments(std::move(arguments), "log", flags);
  expect_at_most(1, words, "log");
  if (help) {
    print(command_help(
        "rest log [N] [FLAG...]",
        "Lists the steps, oldest first and undone ones too, or prints the report of step N again.",
        {"rest log", "rest log 12"}, flags));
    return 0;
  }
  // The lock must be gone before anything is printed.
  const std::string text =
      words.empty() ? text_log(Store(options.path()).log(), options)
                    : text_step(Store(options.path()).find(read_step_number(words.front())));
  print(text);
  return 0;
}

}  // namespace rest::cli
