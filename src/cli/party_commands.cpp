#include <filesystem>
#include <system_error>

#include "arguments.hpp"
#include "console.hpp"
#include "rest/save_flow.hpp"
#include "rest/terminal.hpp"

namespace rest::cli {
namespace {

/// What `--save` and `--dry-run` ask for.
Saving read_saving(const Arguments& arguments, Saving with_neither) {
  const std::optional<bool> saves = arguments.yes_or_no("--save");
  const bool is_dry = arguments.is_on("--dry-run");
  if (saves == true && is_dry) {
    throw Error(Fault::usage, "--save and --dry-run contradict each other; give only one");
  }
  if (saves == true) {
    return Saving::yes;
  }
  return saves == false || is_dry ? Saving::no : with_neither;
}

/// With `--ask` someone is there to answer even if the output goes elsewhere.
Asking read_asking(const Arguments& arguments, const Console& console) {
  const bool replays = arguments.value("--if-state").has_value();
  const bool piped = arguments.target().piped();
  if (!arguments.is_on("--ask")) {
    return !replays && !piped && console.interactive ? Asking::encounters : Asking::nothing;
  }
  if (replays) {
    throw Error(Fault::usage, "--ask and --if-state contradict each other; give only one");
  }
  if (piped) {
    throw Error(Fault::usage,
                "--ask reads its answers from standard input, so the party must be in a file");
  }
  return Asking::everything;
}

int resolve_and_save(Arguments& arguments, const Console& console, Saving usual, Asking asking) {
  const CommandTarget target = arguments.target();
  SaveFlow flow(console, target,
                {read_saving(arguments, usual), asking, arguments.is_on("--json"),
                 arguments.is_on("--verbose")});
  const Campaign campaign =
      arguments.procedure().empty()
          ? open_campaign(target)
          : open_campaign(target, arguments.procedure(), names_in(commands()));
  if (const auto state = arguments.value("--if-state")) {
    expect_state(campaign, *state);
  }
  flow.run(campaign, {arguments.read_call(campaign), arguments.value("--more-dice")});
  return 0;
}

std::size_t read_steps(const Arguments& arguments) {
  const Words& words = arguments.words();
  return words.empty() ? 1 : read_count(arguments.command().name, words.front(), limits::number);
}

}  // namespace

int run_procedure(Arguments& arguments) {
  const Console console = standard_console(arguments.format());
  const Asking asking = read_asking(arguments, console);
  std::error_code ignored;
  const bool offers = asking != Asking::nothing && is_terminal(platform::Stream::input) &&
                      std::filesystem::is_regular_file(arguments.target().file(), ignored);
  return resolve_and_save(arguments, console, offers ? Saving::if_agreed : Saving::no, asking);
}

int run_edit(Arguments& arguments) {
  const CommandTarget target = arguments.target();
  if (arguments.words().empty() && !target.rules) {
    throw Error(Fault::usage, "say what to change")
        .with_remedy("For example", {"edit", {"NAME:hp-=7", "stock:ration+=2"}});
  }
  return resolve_and_save(arguments, standard_console(arguments.format()),
                          target.piped() ? Saving::no : Saving::yes, Asking::nothing);
}

int run_status(Arguments& arguments) {
  const Style style = output_style(arguments.format());
  const Campaign campaign = open_campaign(arguments.target());
  const Party& now = campaign.party;
  print(arguments.is_on("--json")
            ? json_status(*campaign.rules, now, campaign.party_json(now), campaign.rules_folder)
            : text_status(*campaign.rules, now, style));
  return 0;
}

int run_undo(Arguments& arguments) {
  undo_steps(standard_console(), arguments.target(), read_steps(arguments));
  return 0;
}

int run_redo(Arguments& arguments) {
  if (const auto step = arguments.value("--step")) {
    arguments.refuse_words_beyond(0);
    restore_step(standard_console(), arguments.target(), read_step_number(*step));
  } else {
    redo_steps(standard_console(), arguments.target(), read_steps(arguments));
  }
  return 0;
}

int run_note(Arguments& arguments) {
  std::string text;
  for (const std::string& word : arguments.words()) {
    text += word + " ";
  }
  add_note(standard_console(), arguments.target(), text);
  return 0;
}

int run_log(Arguments& arguments) {
  const Words& words = arguments.words();
  print(read_journal(
      arguments.target(),
      {.range = words.empty() ? std::nullopt : std::optional(read_step_range(words.front())),
       .verbose = arguments.is_on("--verbose"),
       .json = arguments.is_on("--json"),
       .style = output_style(arguments.format())}));
  return 0;
}

int run_init(Arguments& arguments) {
  init_party(standard_console(), arguments.target(), arguments.words(),
             arguments.is_on("--example"));
  return 0;
}

int run_import(Arguments& arguments) {
  const bool saves = arguments.is_on("--save");
  if (arguments.words().empty()) {
    throw Error(Fault::usage,
                "name the files saved from D&D Beyond or Foundry: rest import FILE...");
  }
  if (saves && arguments.target().piped()) {
    throw Error(Fault::usage,
                "a piped party has no file to --save to; redirect the output instead");
  }
  import_party(standard_console(), arguments.target(), arguments.words(), saves);
  return 0;
}

}  // namespace rest::cli
