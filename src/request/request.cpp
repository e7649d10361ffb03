#include "rest/request.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/fields.hpp"
#include "request/choice_words.hpp"
#include "request/edit_words.hpp"
#include "request/options.hpp"
#include "request/pool_words.hpp"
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
      : rules_(&rules), roster_(&roster), request_(&request), pools_(roster) {}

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
    if (request_->edits.size() + choices_read_ > limits::words_to_all) {
      throw Error(Fault::usage,
                  fmt::format("these words ask for more than the limit of {} edits and activities",
                              limits::words_to_all));
    }
  }

  void read_for_characters(const Word& word) {
    const Activity* const activity = find_activity(*rules_, word);
    const auto offers = [&](const Stage& stage) { return stage.procedure->offers(*activity); };
    const std::size_t dot = std::min(word.name.find('.'), word.name.size());
    if (activity != nullptr && std::ranges::any_of(request_->stages, offers)) {
      for (Stage& stage : request_->stages) {
        if (offers(stage)) {
          add_choices(*activity, word, stage);
        }
      }
    } else if (fold(word.name.substr(0, dot)) == "rolls" && word.sign == 0 &&
               !request_->stages.empty()) {
      read_rolls(word, word.name.substr(std::min(dot + 1, word.name.size())));
    } else if (fold(word.name) == fold(no_routine_word) && word.sign == 0 && !word.value &&
               !request_->stages.empty()) {
      for_each_subject([&](Index who) { request_->without_routine.push_back(who); });
    } else if (auto edit = read_sheet_edit(*rules_, word)) {
      complete_names(*rules_, *roster_, *edit);
      for_each_subject([&](Index who) { add_edit(*edit, who); });
    } else if (activity != nullptr || !read_pool_edit(word)) {
      word.fail(activity != nullptr ? not_offered(*activity) : unknown(word));
    }
  }

  void add_choices(const Activity& activity, const Word& word, Stage& stage) {
    const auto origin = subject_ == Subject::all ? Choice::Origin::all : Choice::Origin::by_name;
    for_each_subject([&](Index who) {
      expect_taking_part(who, word);
      stage.choices.push_back(read_choice(*rules_, *roster_, activity, word, who, origin));
      ++choices_read_;
    });
  }

  void add_edit(Edit edit, Index who) {
    edit.who = who;
    edit.for_all = subject_ == Subject::all;
    check_routine(*rules_, *roster_, edit);
    pools_.learn(edit);
    request_->edits.push_back(std::move(edit));
  }

  /// Whether the word names a pool of someone whom it is for.
  bool read_pool_edit(const Word& word) {
    const std::size_t before = request_->edits.size();
    for_each_subject([&](Index who) {
      if (auto edit = pools_.read(*rules_, word, who)) {
        add_edit(*std::move(edit), who);
      }
    });
    return request_->edits.size() > before;
  }

  void expect_taking_part(Index who, const Word& word) const {
    if (!request_->takes_part(who)) {
      word.fail(
          fmt::format("{} takes no part; {}", printable(roster_->name(who).text),
                      request_->excepts(who) ? "take them out of --except" : "add them to --only"));
    }
  }

  void read_rolls(const Word& word, std::string_view named) {
    const std::vector<int> faces = read_faces(word.value.value_or(""), "rolls=");
    if (subject_ == Subject::all || faces.empty()) {
      word.fail("give each player's faces after their name, as in NAME:rolls=6,3");
    }
    expect_taking_part(who_, word);
    const Id purpose = named.empty() ? Id() : activity_or_step(named, word);
    request_->players_rolls.resize(roster_->size());
    std::vector<PlayerRolls>& own = request_->players_rolls[who_];
    auto rolls = std::ranges::find(own, purpose, &PlayerRolls::purpose);
    if (rolls == own.end()) {
      rolls = own.insert(named.empty() ? own.end() : own.begin(), {purpose});
    }
    std::ranges::copy(faces, std::back_inserter(rolls->faces));
  }

  [[nodiscard]] Id activity_or_step(std::string_view named, const Word& word) const {
    Names names = offered_activities(*rules_, request_->procedures());
    for (const Stage& stage : request_->stages) {
      for (const Index step : stage.procedure->steps) {
        names.emplace_back(rules_->steps[step].id.text);
      }
    }
    const auto found = std::ranges::find(names, fold(named), fold);
    if (found == names.end()) {
      word.fail(fmt::format("{} has no activity or step {}{}", request_->name(), quote(named),
                            suggest(named, names)));
    }
    return Id(*found);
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
                       request_->stages.empty() ? "an edit" : request_->name());
  }

  [[nodiscard]] std::string unknown(const Word& word) const {
    const Names activities = offered_activities(*rules_, request_->procedures());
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
    if (word.value && subject_ == Subject::character) {
      fix = pools_.listed_after(fix, who_);
    }
    return fmt::format("unknown {}field {}{}", activities.empty() ? "" : "activity or ",
                       quote(word.name), fix);
  }

  const BoundRules* rules_;
  const Roster* roster_;
  Request* request_;
  PoolNames pools_;
  std::size_t choices_read_ = 0;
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

/// `request` need only say who takes part.
Fight read_fight(const BoundRules& rules, const Roster& roster, Request request,
                 std::string_view line) {
  Fight fight;
  WordReader reader(rules, roster, request);
  bool about_party = false;
  for (const std::string& text : split_words(line)) {
    const Word word = split_word(text);
    about_party = word.who ? fold(*word.who) == "party" : about_party;
    if (about_party && word.sign != 0) {
      word.fail("nobody joins or leaves in an encounter; give this as an ordinary word");
    }
    if (fold(word.name) != "stressful" || word.sign != 0) {
      reader.read(word);
    } else if (const auto stressful = parse_flag(word.value.value_or("yes"))) {
      fight.stressful = *stressful;
    } else {
      word.fail("the value must be yes or no");
    }
  }
  fight.edits = std::move(request.edits);
  return fight;
}

void read_fights(const BoundRules& rules, const Roster& roster, const Call& call,
                 Request& request) {
  const auto first = std::ranges::find_if(
      request.stages, [&](const Stage& stage) { return can_have_fights(rules, *stage.procedure); });
  for (const std::string& line : call.encounters) {
    if (first == request.stages.end()) {
      throw Error(Fault::usage,
                  fmt::format("--encounter: {} has no encounters; give {} as ordinary words",
                              quote(request.name()), quote(line)));
    }
    request.fights.push_back(
        read_fight(rules, roster, {.only = request.only, .except = request.except}, line));
    ++first->fights_described;
  }
}

}  // namespace

const Block& Choice::block() const { return option != nullptr ? option->block : activity->block; }

bool Choice::is_for_the_best() const {
  return origin == Origin::all && activity->unasked == Activity::Unasked::the_best;
}

std::vector<const Procedure*> Request::procedures() const {
  std::vector<const Procedure*> all(stages.size());
  std::ranges::transform(stages, all.begin(), &Stage::procedure);
  return all;
}

std::string Request::name() const {
  std::string names;
  for (const Stage& stage : stages) {
    names.append(names.empty() ? "" : ",").append(stage.procedure->id.text);
  }
  return stages.empty() ? "edit" : names;
}

std::vector<const Procedure*> require_procedures(const BoundRules& rules, std::string_view names) {
  std::vector<const Procedure*> found = rules.find_procedures(names);
  if (found.size() > limits::procedures_in_a_day) {
    throw Error(Fault::usage, fmt::format("these are more than the limit of {} procedures in a day",
                                          limits::procedures_in_a_day));
  }
  if (!found.empty()) {
    return found;
  }
  const auto pieces = split(names, ',');
  const auto unknown = std::ranges::find_if(
      pieces, [&](std::string_view name) { return rules.find_procedure(fold(name)) == nullptr; });
  const std::string_view name = unknown != pieces.end() ? *unknown : names;
  const Names known = names_of(rules.procedures);
  throw Error(Fault::usage,
              fmt::format("{} has no procedure {}; it has {}{}", printable(rules.name), quote(name),
                          list_of(known, "and"), did_you_mean(name, known)));
}

Request read_request(const BoundRules& rules, const Party& party, const Call& call) {
  Request request;
  if (!call.procedure.empty()) {
    for (const Procedure* const procedure : require_procedures(rules, call.procedure)) {
      request.stages.push_back({procedure});
    }
  }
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
  for (Stage& stage : request.stages) {
    let_names_override_all(stage.choices);
    add_routines(rules, roster, request, stage);
  }
  read_fights(rules, roster, call, request);
  return request;
}

Fight read_fight(const BoundRules& rules, const Party& party, std::string_view words,
                 const Request& during) {
  return read_fight(rules, Roster(party), {.only = during.only, .except = during.except}, words);
}

}  // namespace rest
