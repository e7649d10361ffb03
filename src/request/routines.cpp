#include "request/routines.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "request/choice_words.hpp"
#include "request/routine_names.hpp"
#include "rest/error.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

const Edit::List* routine_in(const Edit& edit) {
  const auto* const list = std::get_if<Edit::List>(&edit.what);
  return list != nullptr && list->field == Edit::List::Field::routine ? list : nullptr;
}

const Activity& require_activity(const Rules& rules, const Procedure& procedure, const Word& word) {
  const Activity* const activity = word.who ? nullptr : find_activity(rules, word);
  if (activity == nullptr) {
    word.fail(fmt::format("{} has no activity {}{}", printable(rules.name), quote(word.name),
                          suggest(word.name, offered_activities(rules, procedure))));
  }
  return *activity;
}

/// Each character's routine for the procedure, as the request's edits leave it.
std::vector<Routine> routines_for(const Roster& roster, const Request& request) {
  std::vector<Routine> routines(roster.size());
  for (Index who = 0; who < roster.size(); ++who) {
    const Character* const sheet = roster.sheet(who);
    if (const auto found =
            sheet != nullptr ? find_routine(*sheet, *request.procedure) : std::nullopt) {
      routines[who] = sheet->routines[*found];
    }
  }
  for (const Edit& edit : request.edits) {
    if (const Edit::List* const list = routine_in(edit);
        list != nullptr && request.procedure->answers_to(list->id.key)) {
      change_list(routines[edit.who].words, edit.op, list->values);
    }
  }
  return routines;
}

void follow(const Rules& rules, const Roster& roster, Index who, const Routine& routine,
            Request& request) {
  try {
    for (const std::string& text : routine.words) {
      const Word word = split_word(text);
      const Activity& activity = require_activity(rules, *request.procedure, word);
      if (request.procedure->offers(activity)) {
        request.choices.push_back(
            read_choice(rules, roster, activity, word, who, Choice::Origin::routine));
      } else {
        request.remarks.push_back(
            {who, &activity, fmt::format("it is no part of {}", request.procedure->id.text)});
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

void change_list(std::vector<std::string>& list, Edit::Op op,
                 const std::vector<std::string>& values) {
  if (op == Edit::Op::set) {
    list = values;
    return;
  }
  for (const std::string& value : values) {
    const auto is_it = [key = fold(value)](const std::string& other) { return fold(other) == key; };
    if (op == Edit::Op::subtract) {
      std::erase_if(list, is_it);
    } else if (std::ranges::none_of(list, is_it)) {
      list.push_back(value);
    }
  }
}

void add_routines(const Rules& rules, const Roster& roster, Request& request) {
  std::vector<bool> asked(roster.size());
  for (const Choice& choice : request.choices) {
    asked[choice.who] = true;
  }
  const std::vector<Routine> routines = routines_for(roster, request);
  for (Index who = 0; who < roster.size(); ++who) {
    if (routines[who].words.empty() || !request.takes_part(who)) {
      continue;
    }
    if (asked[who]) {
      request.remarks.push_back(
          {.who = who,
           .text = fmt::format("routine set aside ({})", fmt::join(routines[who].words, ", "))});
    } else {
      follow(rules, roster, who, routines[who], request);
    }
  }
}

void check_routine(const Rules& rules, const Roster& roster, const Edit& edit) {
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

void complete_names(const Rules& rules, const Roster& roster, Edit& edit) {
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

}  // namespace rest
