#include <optional>
#include <utility>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "cli/keeper.hpp"
#include "cli/output.hpp"
#include "platform/clock.hpp"
#include "text/unicode.hpp"

namespace rest::cli {

int run_undo(Words arguments) {
  PartyOptions options;
  bool help = false;
  const Flags flags{options.file_flag(), help_flag(help)};
  expect_at_most(0, parse_arguments(std::move(arguments), "undo", flags), "undo");
  if (help) {
    print(command_help("rest undo [FLAG...]",
                       "Takes back the last save, byte for byte. Run it again to go further back. "
                       "It refuses if the file was edited by hand since.",
                       {"rest undo", "rest undo --party north.json"}, flags));
    return 0;
  }
  std::optional<Store> store(std::in_place, options.path());
  const Save undone = store->undo();
  close_store(store);
  print(fmt::format("Undid save {}, made at {}:\n  {}\n", undone.number,
                    platform::local_time(undone.time), printable(undone.note.command)));
  return 0;
}

}  // namespace rest::cli
