#include "cli/arguments.hpp"

#include <algorithm>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "rest/error.hpp"
#include "text/overloaded.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {
namespace {

/// An argument that no command line can hold, and what `take_flags` throws when it sees it.
constexpr std::string_view probe("\0", 1);
struct Probed {
  Flags flags;
};

bool looks_like_flag(std::string_view argument) {
  return argument.size() > 1 && argument.starts_with('-');
}

/// The `-poisoned` of `Mara:hp=3 -poisoned` continues a word. A few switches (`-sn`), a number
/// and a file joined to its flag (`-pparty.json`) do not.
bool continues_a_word(const Words& arguments, const std::string& argument) {
  const auto names_someone = [](const std::string& each) {
    return !looks_like_flag(each) && each.find(':') != std::string::npos;
  };
  return argument.size() > 3 && argument[0] == '-' && argument[1] != '-' &&
         !parse_whole(argument) && argument.find_first_of("./=") == std::string::npos &&
         std::any_of(arguments.data(), &argument, names_someone);
}

/// CLI11 would take such a word for short flags, so it sees this in place of the dash.
constexpr char hidden_dash = '\0';

Words with_dashes(Words arguments) {
  for (std::string& argument : arguments) {
    std::ranges::replace(argument, hidden_dash, '-');
  }
  return arguments;
}

/// Whether any argument could be this flag. Building an option takes CLI11 longer than a whole
/// rest takes to resolve, so those that cannot be meant are left out.
bool may_be_given(const Flag& flag, const Words& arguments) {
  const auto names = split(flag.names, ',');
  return std::ranges::any_of(arguments, [&](std::string_view argument) {
    return looks_like_flag(argument) && std::ranges::any_of(names, [&](std::string_view name) {
             return argument.starts_with("--") ? argument.starts_with(name)
                                               : !name.starts_with("--");
           });
  });
}

Names flag_names(std::span<const Flag> flags) {
  Names names;
  for (const Flag& flag : flags) {
    std::ranges::copy(split(flag.names, ','), std::back_inserter(names));
  }
  return names;
}

Error with_help(const Error& error, std::string_view command) {
  return error.with_remedy("For help", {.name = std::string(command), .flags = {"--help"}});
}

/// CLI11 would take `--save=` for `--save`, and give `--seed=` the next argument.
void check_joined_values(const Words& arguments, std::span<const Flag> flags) {
  for (const std::string_view argument :
       std::ranges::subrange(arguments.begin(), std::ranges::find(arguments, "--"))) {
    const std::size_t equals = argument.find('=');
    if (!argument.starts_with("--") || equals == std::string_view::npos) {
      continue;
    }
    const std::string_view name = argument.substr(0, equals);
    const std::string_view value = argument.substr(equals + 1);
    for (const Flag& flag : flags) {
      if (std::ranges::count(split(flag.names, ','), name) == 0) {
        continue;
      }
      if (flag.value_name.empty() && !parse_flag(value)) {
        throw Error(Fault::usage, fmt::format("{} takes yes or no, not {}", name, quote(value)));
      }
      if (value.empty()) {
        throw Error(Fault::usage, fmt::format("{} needs a value", name));
      }
    }
  }
}

CLI::Option* add_flag(CLI::App& app, const Flag& flag) {
  return flag.value_name.empty() ? app.add_flag(flag.names)
                                 : app.add_option(flag.names)->expected(1);
}

}  // namespace

Words take_flags(Words arguments, std::span<const Flag> flags) {
  if (!arguments.empty() && arguments.front() == probe) {
    throw Probed{{flags.begin(), flags.end()}};
  }
  check_joined_values(arguments, flags);
  for (std::string& argument : arguments) {
    if (continues_a_word(arguments, argument)) {
      argument.front() = hidden_dash;
    }
  }
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<const Flag*, const CLI::Option*>> options;
  for (const Flag& flag : flags) {
    if (may_be_given(flag, arguments)) {
      options.emplace_back(&flag, add_flag(app, flag)->take_all());
    }
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ArgumentMismatch& mismatch) {
    const std::string_view message = mismatch.what();
    throw Error(Fault::usage,
                fmt::format("{} needs a value", printable(message.substr(0, message.find(':')))));
  } catch (const CLI::ParseError& error) {
    throw Error(Fault::usage, printable(error.what()));
  }
  for (const auto& [flag, option] : options) {
    if (const Words values = with_dashes(option->results()); !values.empty()) {
      std::visit(Overloaded{[&](bool* on) { *on = parse_flag(values.back()) == true; },
                            [&](std::optional<bool>* on) { *on = parse_flag(values.back()); },
                            [&](std::optional<std::string>* last) { *last = values.back(); },
                            [&](Words* all) { *all = values; }},
                 flag->target);
    }
  }
  return with_dashes(app.remaining());
}

Words only_words(Words arguments, std::string_view command, std::span<const Flag> known) {
  const auto end_of_flags = std::ranges::find(arguments, "--");
  const auto stray = std::find_if(arguments.begin(), end_of_flags, [&](const std::string& each) {
    // `-save` is a flag that lacks a dash, and not a condition.
    return looks_like_flag(each) && (!continues_a_word(arguments, each) ||
                                     std::ranges::count(flag_names(known), "-" + each) > 0);
  });
  if (stray != end_of_flags) {
    const std::string name = stray->substr(0, stray->find('='));
    const std::string fix = did_you_mean(name, flag_names(known));
    const Error error(Fault::usage, fmt::format("unknown flag {}{}", quote(name), fix));
    throw fix.empty() ? with_help(error, command) : error;
  }
  if (end_of_flags != arguments.end()) {
    arguments.erase(end_of_flags);
  }
  return arguments;
}

Words parse_arguments(Words arguments, std::string_view command, std::span<const Flag> flags) {
  return only_words(take_flags(std::move(arguments), flags), command, flags);
}

void expect_at_most(std::size_t most, const Words& words, std::string_view command) {
  if (words.size() > most) {
    throw with_help(Error(Fault::usage, fmt::format("{} is not expected", quote(words[most]))),
                    command);
  }
}

Flags flags_of(const std::function<int(Words)>& command) {
  try {
    command({std::string(probe)});
  } catch (const Probed& probed) {
    return probed.flags;
  }
  return {};
}

Flag help_flag(bool& wanted) { return {"-h,--help", "", "Show this help.", &wanted}; }

}  // namespace rest::cli
