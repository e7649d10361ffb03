#include "request/routines.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/fields.hpp"
#include "request/choice_words.hpp"
#include "request/edits.hpp"
#include "rest/error.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

const Edit::List* routine_in(const Edit& edit) {
  const auto* const list = std::get_if<Edit::List>(&edit.what);
  return list != nullptr && list->spec->shape == Shape::routines ? list : nullptr;
}

const Activity& require_activity(const BoundRules& rules, const Procedure& procedure,
                                 const Word& word) {
  const Activity* const activity = word.who ? nullptr : find_activity(rules, word);
  if (activity == nullptr) {
    word.fail(fmt::format("{} has no activity {}{}", printable(rules.name), quote(word.name),
                          suggest(word.name, offered_activities(rules, std::array{&procedure}))));
  }
  return *activity;
}

/// Each character's routine for the procedure, as the request's edits leave it.
std::vector<Routine> routines_for(const Roster& roster, const Request& request,
                                  const Procedure& procedure) {
  std::vector<Routine> routines(roster.size());
  for (Index who = 0; who < roster.size(); ++who) {
    const Character* const sheet = roster.sheet(who);
    if (const auto found = sheet != nullptr ? find_routine(*sheet, procedure) : std::nullopt) {
      routines[who] = sheet->routines[*found];
    }
  }
  for (const Edit& edit : request.edits) {
    if (const Edit::List* const list = routine_in(edit);
        list != nullptr && procedure.answers_to(list->id.key)) {
      change_list(routines[edit.who].words, edit.op, list->values);
    }
  }
  return routines;
}

/// How much of a routine the words leave in place.
enum class Kept : std::uint8_t { everything, tasks, nothing };

/// `handed_out` are the activities that `all:` gives to the best at them.
void add_routine(const BoundRules& rules, const Roster& roster, Index who, const Routine& routine,
                 Kept kept, const std::set<const Activity*>& handed_out, Stage& stage) {
  try {
    for (const std::string& text : routine.words) {
      const Word word = split_word(text);
      const Activity& activity = require_activity(rules, *stage.procedure, word);
      if (!stage.procedure->offers(activity)) {
        stage.remarks.push_back(
            {who, &activity, fmt::format("it is no part of {}", stage.procedure->id.text)});
      } else if ((kept == Kept::everything || !activity.free) && !handed_out.contains(&activity)) {
        stage.choices.push_back(
            read_choice(rules, roster, activity, word, who, Choice::Origin::routine));
      }
    }
  } catch (const Error& error) {
    fail_at(routine.where,
            fmt::format("in {}'s routine, {}", printable(roster.name(who).text), error.what()));
  }
}

}  // namespace

std::optional<Index> find_routine(const Character& character, const Procedure& procedure) {
  std::optional<Index> found = find_key(character.routines, procedure.id.key);
  for (const Id& alias : procedure.aliases) {
    found = found ? found : find_key(character.routines, alias.key);
  }
  return found;
}

void add_routines(const BoundRules& rules, const Roster& roster, const Request& request,
                  Stage& stage) {
  std::vector<Kept> kept(roster.size(), Kept::everything);
  for (const Index who : request.without_routine) {
    kept[who] = Kept::nothing;
  }
  std::set<const Activity*> handed_out;
  for (const Choice& choice : stage.choices) {
    if (choice.is_for_the_best()) {
      handed_out.insert(choice.activity);
    } else if (kept[choice.who] != Kept::nothing) {
      kept[choice.who] = choice.activity->free ? Kept::tasks : Kept::nothing;
    }
  }
  const std::vector<Routine> routines = routines_for(roster, request, *stage.procedure);
  for (Index who = 0; who < roster.size(); ++who) {
    if (routines[who].words.empty() || !request.takes_part(who)) {
      continue;
    }
    if (kept[who] == Kept::nothing) {
      stage.remarks.push_back(
          {.who = who,
           .text = fmt::format("routine set aside ({})", fmt::join(routines[who].words, ", "))});
    } else {
      add_routine(rules, roster, who, routines[who], kept[who], handed_out, stage);
    }
  }
}

void check_routine(const BoundRules& rules, const Roster& roster, const Edit& edit) {
  const Edit::List* const routine = routine_in(edit);
  if (routine == nullptr || edit.op == Edit::Op::subtract) {
    return;
  }
  const Procedure& procedure = *rules.find_procedure(routine->id.key);
  for (const std::string& text : routine->values) {
    const Word word = split_word(text);
    const Activity& activity = require_activity(rules, procedure, word);
    if (!procedure.offers(activity)) {
      word.fail(fmt::format("{} is no part of {}", activity.id.text, procedure.id.text));
    }
    std::ignore = read_choice(rules, roster, activity, word, edit.who, Choice::Origin::by_name);
  }
}

void complete_names(const BoundRules& rules, const Roster& roster, Edit& edit) {
  if (routine_in(edit) == nullptr) {
    return;
  }
  const auto in_full = [&](std::string_view name) {
    const auto who = roster.find(name);
    return who ? std::optional(roster.name(*who).text) : std::nullopt;
  };
  std::vector<std::string>& words = std::get<Edit::List>(edit.what).values;
  for (std::string& word : words) {
    word = change_names(rules, word, in_full).value_or(word);
  }
}

std::optional<std::string> change_names(const BoundRules& rules, std::string_view word,
                                        const NameChange& change) {
  const std::size_t equals = word.find('=');
  const auto index = find_key(rules.activities, fold(word.substr(0, equals)));
  if (equals == std::string_view::npos || !index) {
    return std::string(word);
  }
  const Activity& activity = rules.activities[*index];
  const std::vector<std::string_view> pieces = split(word.substr(equals + 1), ',');
  auto next = pieces.begin() + (activity.options.empty() || pieces.empty() ? 0 : 1);
  std::vector<std::string> arguments(pieces.begin(), next);
  for (const Parameter& parameter : activity.parameters) {
    const auto end =
        next == pieces.end() || takes_the_rest(activity, parameter) ? pieces.end() : next + 1;
    const bool given = next != end;
    const std::size_t before = arguments.size();
    for (; next != end; ++next) {
      auto name = parameter.kind == Parameter::Kind::character ? change(*next) : std::nullopt;
      if (!name) {
        arguments.emplace_back(*next);
      } else if (!name->empty()) {
        std::erase(*name, ',');  // It would part two arguments, and names match without it.
        arguments.push_back(*name);
      }
    }
    if (given && arguments.size() == before) {
      return std::nullopt;
    }
  }
  arguments.insert(arguments.end(), next, pieces.end());
  return std::ranges::equal(arguments, pieces)
             ? std::string(word)
             : fmt::format("{}={}", word.substr(0, equals), fmt::join(arguments, ","));
}

}  // namespace rest
