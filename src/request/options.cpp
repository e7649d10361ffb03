#include "request/options.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

[[noreturn]] void fail_takes(std::string_view flag, std::string_view wanted,
                             std::string_view typed) {
  throw Error(Fault::usage, fmt::format("{} takes {}, not {}", flag, wanted, quote(typed)));
}

int read_length(std::string_view typed) {
  const auto minutes = parse_time(typed);
  if (!minutes) {
    fail_takes("--hours", "hours, such as 8, 1.5 or 1:30", typed);
  }
  return *minutes;
}

/// "10,8" gives each stage its own, and a gap leaves one alone. A single length is for each stage
/// whose length can vary, or for all if none can.
void read_lengths(std::string_view typed, std::span<Stage> stages) {
  if (const auto each = split(typed, ','); stages.size() > 1 && each.size() > 1) {
    if (each.size() != stages.size()) {
      fail_takes("--hours", "one length, or one for each procedure", typed);
    }
    for (std::size_t index = 0; index < each.size(); ++index) {
      if (!each[index].empty()) {
        stages[index].minutes_asked = read_length(each[index]);
      }
    }
    return;
  }
  const int minutes = read_length(typed);
  const auto varies = [](const Stage& stage) { return !stage.procedure->has_one_length(); };
  for (Stage& stage : stages) {
    if (varies(stage) || std::ranges::none_of(stages, varies)) {
      stage.minutes_asked = minutes;
    }
  }
}

void read_input(const BoundRules& rules, std::string_view name, std::string_view typed,
                Request& request) {
  const std::string key = fold(name);
  if (key == "hours") {
    read_lengths(typed, request.stages);
    return;
  }
  const auto input = find_key(rules.inputs, key);
  if (!input) {
    Names names = names_of(rules.inputs);
    names.emplace_back("hours");
    throw Error(Fault::usage, fmt::format("{} has no input {}{}", printable(rules.name),
                                          quote(name), suggest(name, names)));
  }
  request.inputs[*input] = parse_value(rules.inputs[*input], typed);
  if (!request.inputs[*input]) {
    throw Error(Fault::usage, fmt::format("{} {}", flag_of(rules.inputs[*input]),
                                          explain_value(rules.inputs[*input], typed)));
  }
}

int read_days(std::string_view typed, const Request& request) {
  const auto days = parse_whole(typed);
  if (!days || *days < 1 || *days > limits::days) {
    fail_takes("--days", fmt::format("a whole number from 1 to the limit of {}", limits::days),
               typed);
  }
  const auto turns_the_day = [](const Stage& stage) { return stage.procedure->days > 0; };
  if (*days > 1 && std::ranges::none_of(request.stages, turns_the_day)) {
    throw Error(Fault::usage,
                fmt::format("--days is for what lasts a night or a day, and {} does not",
                            request.stages.empty() ? "an edit" : quote(request.name())));
  }
  return *days;
}

/// A flag for each character; empty for "all".
std::vector<bool> read_names(std::string_view flag, std::string_view list, const Roster& roster) {
  std::vector<bool> named(roster.size());
  const auto names = split(list, ',');
  if (names.empty()) {
    fail_takes(flag, "names joined by commas", list);
  }
  for (const std::string_view name : names) {
    const auto who = roster.find(name);
    if (fold(name) == "all") {
      return {};
    }
    if (!who) {
      throw Error(Fault::usage, fmt::format("{}: {}", flag, roster.explain(name)));
    }
    named[*who] = true;
  }
  return named;
}

std::uint64_t read_seed(std::string_view typed) {
  std::string_view digits = trim(typed);
  digits.remove_suffix(digits.ends_with(".0") ? 2 : 0);
  const char* const end = digits.data() + digits.size();
  std::uint64_t seed = 0;
  if (const auto [stop, error] = std::from_chars(digits.data(), end, seed);
      error != std::errc() || stop != end) {
    fail_takes(
        "--seed",
        fmt::format("a whole number from 0 to {}", std::numeric_limits<std::uint64_t>::max()),
        typed);
  }
  return seed;
}

void read_dice(const Call& call, Request& request) {
  request.seed = call.seed ? read_seed(*call.seed) : random_seed();
  if (call.rolls && call.dice) {
    throw Error(Fault::usage, "--rolls and --dice both say what the dice show; give only one");
  }
  if (call.rolls) {
    request.rolls = read_faces(*call.rolls, "--rolls");
  }
  if (call.dice) {
    const std::string key = fold(*call.dice);
    if (key != "min" && key != "max") {
      fail_takes("--dice", "min or max", *call.dice);
    }
    request.extreme = key == "min" ? Extreme::lowest : Extreme::highest;
  }
}

}  // namespace

void read_options(const BoundRules& rules, const Roster& roster, const Call& call,
                  Request& request) {
  request.inputs.resize(rules.inputs.size());
  for (const auto& [name, typed] : call.inputs) {
    read_input(rules, name, typed, request);
  }
  if (call.days) {
    request.days = read_days(*call.days, request);
  }
  if (call.only) {
    request.only = read_names("--only", *call.only, roster);
  }
  if (call.except) {
    request.except = read_names("--except", *call.except, roster);
    request.except.resize(roster.size(), true);
  }
  read_dice(call, request);
}

std::vector<int> read_faces(std::string_view list, std::string_view given_by) {
  std::vector<int> faces;
  for (const std::string_view typed : split(list, ',')) {
    const auto face = parse_whole(typed);
    if (!face || *face < 1) {
      fail_takes(given_by, "faces of 1 or more, joined by commas", typed);
    }
    faces.push_back(*face);
  }
  return faces;
}

}  // namespace rest
