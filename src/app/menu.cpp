#include "app/menu.hpp"

#include <algorithm>

#include "app/completions.hpp"
#include "engine/interpreter.hpp"
#include "request/choice_words.hpp"

namespace rest::app {
namespace {

/// Several steps may offer an activity, and it need go ahead in only one.
bool is_skipped(const Result& result, const Activity& activity, Index who) {
  int going_ahead = 0;
  for (const Event& event : result.journal.events) {
    if (event.scene.activity == &activity && event.scene.actor == who) {
      going_ahead += std::holds_alternative<event::Began>(event.what) ? 1 : 0;
      going_ahead -= std::holds_alternative<event::Skipped>(event.what) ? 1 : 0;
    }
  }
  return going_ahead <= 0;
}

/// Tries its bare name, and then each value that completion offers for it.
bool is_of_use(const Plan& plan, const Activity& activity, Index who, const WordTrial& try_word) {
  const std::string bare = name_in_words(plan.party.characters[who]) + ":" + activity.id.text;
  Words words = complete_word(*plan.rules, plan.party, plan.request.procedures(), bare + "=");
  words.insert(words.begin(), bare);
  bool ruled_out = false;
  for (const std::string& word : words) {
    try {
      if (!is_skipped(try_word(word), activity, who)) {
        return true;
      }
      ruled_out = true;
    } catch (const Error& error) {
      ruled_out = ruled_out || error.fault() == Fault::refused;
    }
  }
  // It may need words that cannot be guessed.
  return !ruled_out;
}

}  // namespace

Menu menu_for(const Plan& plan, Index who, const WordTrial& try_word) {
  const Situation situation = situation_of(plan, plan.party);
  Evaluator evaluator(situation);
  Menu menu;
  for (const Activity& activity : plan.rules->activities) {
    const auto unlocked = [&] { return is_unlocked(evaluator, activity, who).as_value(); };
    if (activity.unasked == Activity::Unasked::no_one &&
        is_offered(activity, plan.request.procedures()) && evaluator.try_compute(unlocked) == 1 &&
        is_of_use(plan, activity, who, try_word)) {
      menu.push_back(&activity);
    }
  }
  return menu;
}

Menu without(Menu menu, const Menu& others) {
  std::erase_if(menu, [&](const Activity* one) { return std::ranges::count(others, one) > 0; });
  return menu;
}

Menu usual_menu(const BoundRules& rules, const std::map<Index, Menu>& menus) {
  Menu usual;
  for (const Activity& activity : rules.activities) {
    const auto has_it = [&](const auto& each) {
      return std::ranges::count(each.second, &activity) > 0;
    };
    if (2 * std::ranges::count_if(menus, has_it) > std::ssize(menus)) {
      usual.push_back(&activity);
    }
  }
  return usual;
}

std::string format_own_menu(const std::string& name, const Menu& own, const Menu& usual,
                            std::size_t width) {
  const Menu more = without(own, usual);
  const Menu fewer = without(usual, own);
  if (more.size() + fewer.size() >= own.size() && (usual.empty() || !fewer.empty())) {
    return format_menu(name + (usual.empty() ? " can" : " can only"), own, width);
  }
  return format_menu(name + " can also", more, width) + format_menu(name + " cannot", fewer, width);
}

std::string format_menu(std::string lead, const Menu& menu, std::size_t width) {
  std::string text = std::move(lead);
  std::size_t column = display_width(text);
  for (const Activity* const activity : menu) {
    const std::string entry = "  " + printable(usage_of(*activity));
    if (column > 0 && column + display_width(entry) >= width) {
      text += '\n';
      column = 0;
    }
    text += entry;
    column += display_width(entry);
  }
  return menu.empty() ? "" : text + "\n";
}

}  // namespace rest::app
