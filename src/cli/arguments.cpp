#include "arguments.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "rest/error.hpp"

namespace rest::cli {
namespace {

bool looks_like_flag(std::string_view argument) {
  return argument.size() > 1 && argument.starts_with('-');
}

/// Whether it could be the `-poisoned` of `Mara:hp=3 -poisoned`. A few switches (`-sn`), a number
/// and a file joined to its flag (`-pparty.json`) could not.
bool looks_like_removal(std::string_view argument) {
  return argument.size() > 3 && argument[0] == '-' && argument[1] != '-' &&
         argument.find_first_not_of("-0123456789") != std::string_view::npos &&
         argument.find_first_of("./=") == std::string_view::npos;
}

}  // namespace

struct Arguments::Parser {
  CLI::App program;
  CLI::App* subcommand = nullptr;
};

Arguments::Arguments(Words line) : line_(std::move(line)), parser_(std::make_shared<Parser>()) {
  const auto found = std::ranges::find(commands(), line_.front(), &Command::name);
  if (found != commands().end()) {
    command_ = &*found;
  }
  // Only the subcommand that is named is built. The rules that know a procedure's name are not
  // loaded yet, since the flags say which they are.
  parser_->program.set_help_flag();
  parser_->program.require_subcommand(1);
  parser_->subcommand =
      parser_->program.add_subcommand(found != commands().end() ? line_.front() : "procedure");
  parser_->subcommand->allow_extras();
  for (const Option& option : command_->options) {
    add_option(option);
  }
  parse();
}

void Arguments::add_option(const Option& option) {
  const std::string names = option.short_name.empty()
                                ? std::string(option.name)
                                : fmt::format("{},{}", option.short_name, option.name);
  CLI::Option* const added = option.value_name.empty()
                                 ? parser_->subcommand->add_flag(names)
                                 : parser_->subcommand->add_option(names)->expected(1);
  added->take_all()->each(
      [this, name = option.name](const std::string& given) { values_[name].push_back(given); });
  options_.push_back(option);
}

const Option* Arguments::find_option(std::string_view name) const {
  const auto found = std::ranges::find_if(options_, [&](const Option& option) {
    return !name.empty() && (name == option.name || name == option.short_name);
  });
  return found != options_.end() ? &*found : nullptr;
}

/// CLI11 would take `--save=` for `--save`, and give `--seed=` the next argument.
void Arguments::check_joined_value(std::string_view argument) const {
  const std::size_t equals = argument.find('=');
  const Option* const option = find_option(argument.substr(0, equals));
  if (option == nullptr || equals == std::string_view::npos) {
    return;
  }
  const std::string_view value = argument.substr(equals + 1);
  if (option->value_name.empty() && !parse_flag(value)) {
    throw Error(Fault::usage,
                fmt::format("{} takes yes or no, not {}", option->name, quote(value)));
  }
  if (value.empty()) {
    throw Error(Fault::usage, fmt::format("{} needs a value", option->name));
  }
}

/// Some words would mean something else to CLI11: a removal that continues a word, "++", and all
/// after "--". It is given the runs of arguments between those.
void Arguments::parse() {
  procedure_ = command_->name.empty() ? line_.front() : "";
  words_.clear();
  unknown_flags_.clear();
  values_.clear();
  Words run;
  bool flags_ended = false;
  bool someone_named = false;
  bool is_value = false;
  for (const std::string& argument : std::span(line_).subspan(1)) {
    if (std::exchange(is_value, false)) {
      run.push_back(argument);
    } else if (!flags_ended && argument == "--") {
      flags_ended = true;
    } else if (!flags_ended && looks_like_removal(argument) &&
               find_option("-" + argument) != nullptr) {
      // `-save` lacks a dash: it is neither a condition nor `-s -ave`.
      unknown_flags_.push_back(argument);
    } else if (flags_ended || argument == "++" || (someone_named && looks_like_removal(argument))) {
      parse_run(std::exchange(run, {}));
      words_.push_back(argument);
    } else {
      check_joined_value(argument);
      const Option* const option = find_option(argument);
      is_value = option != nullptr && !option->value_name.empty();
      someone_named |= !looks_like_flag(argument) && argument.find(':') != std::string::npos;
      run.push_back(argument);
    }
  }
  parse_run(std::move(run));
}

void Arguments::parse_run(Words run) {
  run.insert(run.begin(), parser_->subcommand->get_name());
  std::ranges::reverse(run);
  try {
    parser_->program.parse(run);
  } catch (const CLI::ArgumentMismatch& mismatch) {
    const std::string_view message = mismatch.what();
    throw Error(Fault::usage,
                fmt::format("{} needs a value", printable(message.substr(0, message.find(':')))));
  } catch (const CLI::ParseError& error) {
    throw Error(Fault::usage, printable(error.what()));
  }
  for (std::string& extra : parser_->subcommand->remaining()) {
    if (looks_like_flag(extra)) {
      unknown_flags_.push_back(std::move(extra));
    } else if (command_->operands == Operands::procedure && procedure_.empty() &&
               unknown_flags_.empty()) {
      procedure_ = std::move(extra);
    } else {
      words_.push_back(std::move(extra));
    }
  }
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found != values_.end() ? std::optional(found->second.back()) : std::nullopt;
}

std::optional<bool> Arguments::yes_or_no(std::string_view flag) const {
  return parse_flag(value(flag).value_or(""));
}

Format Arguments::format() const {
  if (is_on("--markdown") && is_on("--json")) {
    throw Error(Fault::usage, "--markdown and --json contradict each other; give only one");
  }
  return is_on("--markdown") ? Format::markdown : Format::terminal;
}

Call Arguments::read_call(const Campaign& campaign) {
  if (!unknown_flags_.empty() && !procedure_.empty()) {
    inputs_ = summarize_inputs(*campaign.rules);
    // A built-in flag hides an input of its name.
    std::erase_if(inputs_, [&](const auto& input) { return find_option(input.flag) != nullptr; });
    for (const InputSummary& input : inputs_) {
      add_option(as_option(input));
    }
    parse();
  }
  refuse_unknown_flags();
  Call call{.procedure = procedure_,
            .words = words_,
            .days = value("--days"),
            .only = value("--only"),
            .except = value("--except"),
            .encounters = value("--encounter") ? values_.at("--encounter") : Words(),
            .seed = value("--seed"),
            .rolls = value("--rolls"),
            .dice = value("--dice"),
            .rules = campaign.new_rules_name};
  for (const InputSummary& input : inputs_) {
    if (const auto given = value(input.flag)) {
      call.inputs.emplace_back(input.flag.substr(2), *given);
    }
  }
  return call;
}

Error Arguments::with_help(const std::string& message) const {
  const std::string& name = procedure_.empty() ? line_.front() : procedure_;
  return Error(Fault::usage, message).with_remedy("For help", {name, {}, {"--help"}});
}

void Arguments::refuse_unknown_flags() const {
  if (!unknown_flags_.empty()) {
    const std::string name = unknown_flags_.front().substr(0, unknown_flags_.front().find('='));
    const std::string fix = did_you_mean(name, names_in(options_));
    const std::string message = fmt::format("unknown flag {}{}", quote(name), fix);
    throw fix.empty() ? with_help(message) : Error(Fault::usage, message);
  }
}

void Arguments::refuse_words_beyond(std::size_t most) const {
  if (words_.size() > most) {
    throw with_help(fmt::format("{} is not expected", quote(words_[most])));
  }
}

unsigned read_count(std::string_view what, std::string_view typed, unsigned most) {
  unsigned count = 0;
  const char* const end = typed.data() + typed.size();
  if (std::from_chars(typed.data(), end, count).ptr != end || count < 1 || count > most) {
    throw Error(Fault::usage, fmt::format("{} takes a whole number from 1 to {}, not {}", what,
                                          most, quote(typed)));
  }
  return count;
}

}  // namespace rest::cli
