#include "commands.hpp"

namespace rest::cli {

namespace table {
namespace {

constexpr Option help{"--help", "", "Show this help.", "-h"};
constexpr Option party{"--party", "FILE",
                       "The party file, or - for standard input. Default: party.json.", "-p"};
constexpr Option rules{"--rules", "NAME|FILE",
                       "A shipped system or a rule file, in place of the party's."};
constexpr Option as_json{"--json", "", "Print the result document in place of the report."};
constexpr Option markdown{"--markdown", "", "Print Markdown, to paste into Discord or a wiki."};
constexpr Option verbose{"--verbose", "", "Show every roll with its arithmetic, step by step.",
                         "-v"};
constexpr Option if_state{
    "--if-state", "ID",
    "For replays: refuse if the party or its rules have changed, and ask nothing."};
constexpr Option threads{"--threads", "N", "How many threads to use. Default: one for each core."};
constexpr Option days{"--days", "N",
                      "That many in a row. Edits apply once, and activities every day."};
constexpr Option only{"--only", "A,B", "Only these characters take part."};
constexpr Option except{"--except", "A,B", "These characters are away for this call."};
constexpr Option encounter{"--encounter", "WORDS",
                           "What a fight in the night did: 'Ann:hp-=6 Bo:+poisoned', and "
                           "stressful=no if so. Once for each encounter."};
constexpr Option seed{"--seed", "N", "The same seed, files and words give the same outcome."};
constexpr Option rolls{"--rolls", "14,3", "Every face, in the order rolled."};
constexpr Option dice{"--dice", "min|max", "Every die shows its lowest or its highest face."};

constexpr Option save(std::string_view text) { return {"--save", "", text, "-s"}; }
constexpr Option dry_run(std::string_view text) { return {"--dry-run", "", text, "-n"}; }

// clang-format off
const Command procedure{
    .options = {party, rules, save("Write the outcome to the party file."),
                dry_run("Do not write it, and do not offer to."),
                {"--ask", "", "Ask for choices and the players' dice. < goes back."},
                as_json, markdown, verbose, days, only, except, encounter, seed, rolls, dice,
                {"--more-dice", "y,n",
                 "For replays: whether each hit die that --ask would offer is spent."},
                if_state, help},
    .operands = Operands::words,
    .run = run_procedure};

const std::vector<Command> built_in{
    {.name = "status",
     .summary = "The party at a glance, with warnings.",
     .description = "Shows the party at a glance, with what its system tracks and any warnings.",
     .examples = {"rest status", "rest status --party north.json"},
     .options = {party, rules, {"--json", "", "Print the party and its reminders as JSON."},
                 markdown, help},
     .most_words = 0,
     .run = run_status},
    {.name = "edit",
     .summary = "Change the party between rests, and save.",
     .usage = "WORD...",
     .description = "Changes the party between rests, and saves. A word is WHO:FIELD=V, +=V or "
                    "-=V, or WHO:+CONDITION or -CONDITION. One with no WHO continues the last.",
     .examples = {"rest edit Mara:hp-=7 +poisoned Bran:resources.second-wind-=1",
                  "rest edit Mara:level=6 hp=50/50",
                  "rest edit stock:ration+=6 setting:place=wilds",
                  "rest edit party:+Ana hp=9/9 hit_dice=d8 con=12 party:-Bran"},
     .options = {party, rules, save("Write the change to the party file, as is the default."),
                 dry_run("Show the change, and do not write it."), as_json, markdown, if_state,
                 help},
     .operands = Operands::words,
     .run = run_edit},
    {.name = "undo",
     .summary = "Go back a step: a save, a hand edit or a deletion.",
     .usage = "[N]",
     .description = "Goes back one step, or N, byte for byte. A hand edit and an emptied or "
                    "deleted file are steps like a save. Nothing is lost: rest redo goes forward "
                    "again.",
     .examples = {"rest undo", "rest undo 3 --party north.json"},
     .options = {party, help},
     .most_words = 1,
     .run = run_undo},
    {.name = "redo",
     .summary = "Go forward again, or bring back any step.",
     .usage = "[N]",
     .description = "Goes forward one step, or N, after rest undo. If the party has changed "
                    "since then, --step still brings back what was undone.",
     .examples = {"rest redo", "rest redo --step 12"},
     .options = {party,
                 {"--step", "N", "Bring back the party of any step in rest log, as a new step."},
                 help},
     .most_words = 1,
     .run = run_redo},
    {.name = "note",
     .summary = "Add a line to the journal.",
     .usage = "TEXT",
     .description = "Adds a line of your own to the journal, under the party's day. It is a step "
                    "like a save, and rest log shows it.",
     .examples = {"rest note 'We spared the goblin chief'"},
     .options = {party, help},
     .run = run_note},
    {.name = "log",
     .summary = "List the saves and notes, or print their reports again.",
     .usage = "[N|FROM..TO]",
     .description = "Lists the steps, oldest first and undone ones too. With a step or a range, "
                    "which may lack either end, it prints their reports again.",
     .examples = {"rest log", "rest log 12 --verbose", "rest log 8.. --markdown"},
     .options = {party, {"--json", "", "Print the steps as JSON."}, markdown, verbose, help},
     .most_words = 1,
     .run = run_log},
    {.name = "odds",
     .summary = "Run a procedure many times, and print probabilities.",
     .usage = "PROCEDURE [WORD...]",
     .description = "Runs a procedure many times and prints probabilities. It takes the "
                    "procedure's own words and flags, and never writes.",
     .examples = {"rest odds long --days 20", "rest odds short Mara:hp=9 --trials 100000 --json"},
     .options = {party, rules, {"--trials", "N", "How many times to run it. Default: 10000."},
                 {"--json", "", "Print JSON in place of the tables."}, markdown,
                 days, only, except, encounter, seed, rolls, dice, threads, help},
     .operands = Operands::procedure,
     .run = run_odds},
    {.name = "batch",
     .summary = "Answer JSON requests, one to a line.",
     .usage = "[FILE]",
     .description = "Reads one JSON request a line, and answers each with one line. A request "
                    "has a procedure, and may have id, words, inputs, days, seed, rules, only, except, "
                    "rolls, dice, encounter and party. Those without a party act on the party "
                    "file, one after another.",
     .examples = {R"(echo '{"procedure": "long", "words": ["Mara:hp=9"]}' | rest batch)",
                  "rest batch requests.jsonl > answers.jsonl"},
     .options = {party, rules, save("Save each line that acts on the party file."), threads, help},
     .most_words = 1,
     .run = run_batch},
    {.name = "init",
     .summary = "Write a new party: by questions, from words, or an example.",
     .usage = "[WORD...]",
     .description = "Writes a new party from edit words, and never overwrites a file. With no "
                    "words, on a terminal, it asks for what the system needs.",
     .examples = {"rest init", "rest init --example",
                  "rest init --rules NAME Ann:hp=12/44 level=5 hit_dice=d10 con=14 stock:ration=6"},
     .options = {{"--party", "FILE",
                  "The file to write, or - for standard output. Default: party.json.", "-p"},
                 {"--rules", "NAME|FILE", "A shipped system or a rule file."},
                 {"--example", "", "Start from a ready-made party."}, help},
     .operands = Operands::words,
     .run = run_init},
    {.name = "import",
     .summary = "Build or refresh a party from D&D Beyond or Foundry VTT.",
     .usage = "FILE...",
     .description = "Builds or refreshes a party from saved D&D Beyond characters and Foundry VTT actor exports, and prints it. "
                    "A refreshed character keeps their counters, routine and notes. In Foundry, right-click the actor and choose Export Data. For a public character on D&D Beyond, open https://character-service.dndbeyond.com/character/v5/character/NUMBER in a browser and save the page.",
     .examples = {"rest import fvtt-Actor-*.json --save", "rest import ann.json | rest long -p -"},
     .options = {party, rules, save("Write the party to its file as well."), help},
     .run = run_import},
    {.name = "rules",
     .summary = "List, show, check, start or export rule files.",
     .usage = "list|show|check|new|export|schema [ARGUMENT...]",
     .description = "Works with rule files. show, check and new take a system's name or a file, "
                    "and otherwise mean the party's rules.",
     .examples = {"rest rules list                  the shipped systems",
                  "rest rules show > handout.md     a handout for players, with its rulings",
                  "rest rules new house.json        start house rules that extend the party's",
                  "rest rules check house.json      report every mistake",
                  "rest rules export base           print a shipped file whole",
                  "rest rules schema party          a JSON Schema: party, rules or result"},
     .options = {party, rules, help},
     .operands = Operands::rules_action,
     .run = run_rules},
    {.name = "completion",
     .summary = "Print a completion script for bash, zsh or fish.",
     .usage = "bash|zsh|fish",
     .description = "Prints a script that completes procedures, flags, character names and "
                    "activities.",
     .examples = {"source <(rest completion bash)", "source <(rest completion zsh)",
                  "rest completion fish | source"},
     .options = {{"--line", "TEXT",
                  "Print what may complete this command line. The scripts call this."}, help},
     .operands = Operands::shell,
     .most_words = 1,
     .run = run_completion},
    {.name = "help",
     .summary = "Show this page, or that of a command or procedure.",
     .usage = "[NAME]",
     .description = "Lists the procedures and commands, or describes one.",
     .examples = {"rest help", "rest help long"},
     .options = {party, rules, help},
     .run = run_help},
};
// clang-format on

}  // namespace
}  // namespace table

std::span<const Command> commands() { return table::built_in; }

const Command& procedure_command() { return table::procedure; }

}  // namespace rest::cli
