#include "rest/request.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "request/choice_words.hpp"
#include "request/edit_words.hpp"
#include "request/options.hpp"
#include "request/roster.hpp"
#include "request/routines.hpp"
#include "rest/error.hpp"
#include "rules/walk.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// Reads words in order, since one with no WHO continues the last.
class WordReader {
 public:
  WordReader(const BoundRules& rules, const Roster& roster, Request& request)
      : rules_(&rules), roster_(&roster), request_(&request) {}

  void read(const Word& word) {
    if (word.who) {
      set_subject(*word.who, word);
    } else if (subject_ == Subject::party && word.sign == 0 && joined_) {
      subject_ = Subject::character;
    }
    switch (subject_) {
      case Subject::none:
        word.fail(
            fmt::format("say whom this is for, as in all:{0} or NAME:{0}", printable(word.text)));
      case Subject::party:
        read_for_party(word);
        break;
      case Subject::stock:
        request_->edits.push_back(read_stock_edit(*rules_, word));
        break;
      case Subject::setting:
        request_->edits.push_back(read_setting_edit(*rules_, word));
        break;
      case Subject::all:
      case Subject::character:
        read_for_characters(word);
    }
  }

 private:
  enum class Subject : std::uint8_t { none, all, party, stock, setting, character };

  void set_subject(std::string_view who, const Word& word) {
    static const std::map<std::string, Subject> groups{{"all", Subject::all},
                                                       {"party", Subject::party},
                                                       {"stock", Subject::stock},
                                                       {"setting", Subject::setting}};
    const auto group = groups.find(fold(who));
    subject_ = group == groups.end() ? Subject::character : group->second;
    joined_ = false;
    if (subject_ == Subject::character) {
      who_ = roster_->require(who, word);
    }
  }

  void read_for_party(const Word& word) {
    // The roster has dealt with joining and leaving. The words after a joining are the newcomer's.
    joined_ = word.sign == '+';
    if (joined_ && word.value) {
      word.fail("after + comes a name alone, with no =");
    } else if (joined_) {
      who_ = roster_->require(word.name, word);
    } else if (word.sign == 0) {
      request_->edits.push_back(read_party_edit(*rules_, word));
    }
  }

  template <class Do>
  void for_each_subject(Do act) const {
    if (subject_ == Subject::character) {
      act(who_);
      return;
    }
    for (Index who = 0; who < roster_->size(); ++who) {
      if (request_->takes_part(who)) {
        act(who);
      }
    }
    if (request_->edits.size() + request_->choices.size() > limits::words_to_all) {
      throw Error(Fault::usage,
                  fmt::format("these words ask for more than the limit of {} edits and activities",
                              limits::words_to_all));
    }
  }

  void read_for_characters(const Word& word) {
    const bool for_all = subject_ == Subject::all;
    const Activity* const activity = find_activity(*rules_, word);
    if (activity != nullptr && request_->procedure != nullptr &&
        request_->procedure->offers(*activity)) {
      const auto origin = for_all ? Choice::Origin::all : Choice::Origin::by_name;
      for_each_subject([&](Index who) {
        expect_taking_part(who, word);
        request_->choices.push_back(read_choice(*rules_, *roster_, *activity, word, who, origin));
      });
    } else if (fold(word.name) == "rolls" && word.sign == 0 && request_->procedure != nullptr) {
      read_rolls(word);
    } else if (auto edit = read_sheet_edit(*rules_, word)) {
      edit->for_all = for_all;
      complete_names(*rules_, *roster_, *edit);
      for_each_subject([&](Index who) {
        edit->who = who;
        check_routine(*rules_, *roster_, *edit);
        request_->edits.push_back(*edit);
      });
    } else {
      word.fail(activity != nullptr ? not_offered(*activity) : unknown(word));
    }
  }

  void expect_taking_part(Index who, const Word& word) const {
    if (!request_->takes_part(who)) {
      word.fail(
          fmt::format("{} takes no part; add them to --only", printable(roster_->name(who).text)));
    }
  }

  void read_rolls(const Word& word) {
    const std::vector<int> faces = read_faces(word.value.value_or(""), "rolls=");
    if (subject_ == Subject::all || faces.empty()) {
      word.fail("give each player's faces after their name, as in NAME:rolls=6,3");
    }
    expect_taking_part(who_, word);
    request_->players_rolls.resize(roster_->size());
    std::ranges::copy(faces, std::back_inserter(request_->players_rolls[who_]));
  }

  [[nodiscard]] std::string not_offered(const Activity& activity) const {
    Names names;
    for (const Procedure& procedure : rules_->procedures) {
      if (procedure.offers(activity)) {
        names.emplace_back(procedure.id.text);
      }
    }
    if (names.empty()) {
      return fmt::format("{} has no activity {}", printable(rules_->name), quote(activity.id.text));
    }
    return fmt::format("{} is an activity of {}, and no part of {}", activity.id.text,
                       list_of(names, "and"),
                       request_->procedure != nullptr ? request_->procedure->id.text : "an edit");
  }

  [[nodiscard]] std::string unknown(const Word& word) const {
    const Names activities = request_->procedure != nullptr
                                 ? offered_activities(*rules_, *request_->procedure)
                                 : Names();
    const Names fields = sheet_fields(*rules_);
    Names names = activities;
    names.insert(names.end(), fields.begin(), fields.end());
    const std::string_view head = word.name.substr(0, word.name.find('.'));
    std::string fix = did_you_mean(head, names);
    if (find_key(rules_->items, rules_->item_id(head).key)) {
      fix = fmt::format("; did you mean gear.{}?", printable(head));
    } else if (find_key(rules_->skills, rules_->skill_id(head).key)) {
      fix = fmt::format("; did you mean skills.{}?", printable(head));
    } else if (fix.empty()) {
      fix = activities.empty() ? "; the fields are " + list_of(fields, "and")
                               : "; the activities are " + list_of(activities, "and");
    }
    return fmt::format("unknown {}field {}{}", activities.empty() ? "" : "activity or ",
                       quote(word.name), fix);
  }

  const BoundRules* rules_;
  const Roster* roster_;
  Request* request_;
  Subject subject_ = Subject::none;
  Index who_ = 0;
  bool joined_ = false;
};

/// In `all:mend Ann:mend=1`, Ann's own word stands in for the one to all.
void let_names_override_all(std::vector<Choice>& choices) {
  std::set<std::pair<Index, const Activity*>> named;
  for (const Choice& choice : choices) {
    if (choice.origin == Choice::Origin::by_name) {
      named.emplace(choice.who, choice.activity);
    }
  }
  std::erase_if(choices, [&](const Choice& choice) {
    return choice.origin == Choice::Origin::all && named.contains({choice.who, choice.activity});
  });
}

Fight read_fight(const BoundRules& rules, const Roster& roster, std::string_view line) {
  Fight fight;
  Request request;
  WordReader reader(rules, roster, request);
  for (const std::string& text : split_words(line)) {
    const Word word = split_word(text);
    const std::string key = fold(word.name);
    const auto stressful = parse_flag(word.value.value_or("yes"));
    const bool of_character =
        word.sign != 0 ? fold(word.who.value_or("")) != "party" : key == "hp" || key == "temphp";
    if (key == "stressful" && word.sign == 0 && stressful) {
      fight.stressful = *stressful;
      continue;
    }
    if (of_character) {
      reader.read(word);
    }
    if (!of_character || word.value.value_or("").find('/') != std::string_view::npos ||
        (!request.edits.empty() && request.edits.back().who == the_party)) {
      word.fail(
          "an encounter takes hit points (NAME:hp-=6), conditions (NAME:+poisoned) and "
          "stressful=no");
    }
  }
  fight.edits = std::move(request.edits);
  return fight;
}

}  // namespace

const Block& Choice::block() const { return option != nullptr ? option->block : activity->block; }

const Procedure& require_procedure(const BoundRules& rules, std::string_view name) {
  const Procedure* const procedure = rules.find_procedure(fold(name));
  if (procedure == nullptr) {
    const Names names = names_of(rules.procedures);
    throw Error(Fault::usage,
                fmt::format("{} has no procedure {}; it has {}{}", printable(rules.name),
                            quote(name), list_of(names, "and"), did_you_mean(name, names)));
  }
  return *procedure;
}

Request read_request(const BoundRules& rules, const Party& party, const Call& call) {
  Request request{.procedure =
                      call.procedure.empty() ? nullptr : &require_procedure(rules, call.procedure)};
  std::vector<Word> words(call.words.size());
  std::ranges::transform(call.words, words.begin(), split_word);
  Roster roster(party);
  roster.change(words, call.names_join, request);
  read_options(rules, roster, call, request);
  if (call.rules && *call.rules != party.rules) {
    request.edits.push_back(
        {.what = Edit::Text{.spec = find_field<Party>("rules"), .value = *call.rules}});
  }

  WordReader reader(rules, roster, request);
  for (const Word& word : words) {
    reader.read(word);
  }
  if (request.procedure != nullptr) {
    let_names_override_all(request.choices);
    add_routines(rules, roster, request);
  }
  for (const std::string& line : call.encounters) {
    if (request.procedure == nullptr || watch_step(rules, *request.procedure) == nullptr) {
      throw Error(Fault::usage,
                  fmt::format("--encounter: {} has no encounters; give {} as ordinary words",
                              quote(call.procedure), quote(line)));
    }
    request.fights.push_back(read_fight(rules, roster, line));
  }
  return request;
}

Fight read_fight(const BoundRules& rules, const Party& party, std::string_view words) {
  return read_fight(rules, Roster(party), words);
}

}  // namespace rest
