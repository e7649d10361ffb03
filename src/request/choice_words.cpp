#include "request/choice_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

class ChoiceReader {
 public:
  ChoiceReader(const BoundRules& rules, const Roster& roster, const Word& word, Choice& choice)
      : rules_(&rules),
        roster_(&roster),
        word_(&word),
        choice_(&choice),
        remaining_(word.value.value_or("")) {}

  void read() {
    const Activity& activity = *choice_->activity;
    if (!activity.options.empty()) {
      read_option(activity);
    }
    choice_->arguments.reserve(activity.parameters.size());
    for (const Parameter& parameter : activity.parameters) {
      choice_->arguments.push_back(read_values(parameter));
    }
    if (!remaining_.empty()) {
      fail_usage(fmt::format("{} is one argument too many", quote(remaining_)));
    }
  }

 private:
  [[noreturn]] void fail_usage(std::string_view cause) const {
    word_->fail(fmt::format("{}; write {}", cause, usage_of(*choice_->activity)));
  }

  std::string_view next_piece() {
    const std::size_t comma = remaining_.find(',');
    const std::string_view piece = trim(remaining_.substr(0, comma));
    remaining_ = comma == std::string_view::npos ? "" : trim(remaining_.substr(comma + 1));
    return piece;
  }

  void echo(std::string_view text) {
    choice_->typed.append(choice_->typed.empty() ? "" : ", ").append(text);
  }

  void read_option(const Activity& activity) {
    const std::string_view typed = next_piece();
    const auto option =
        typed.empty() ? activity.default_option : find_key(activity.options, fold(typed));
    if (!option && typed.empty()) {
      fail_usage("say which");
    }
    if (!option) {
      word_->fail(fmt::format("{} has no option {}{}", activity.id.text, quote(typed),
                              suggest(typed, names_of(activity.options))));
    }
    choice_->option = &activity.options[*option];
    echo(choice_->option->id.text);
  }

  std::vector<Argument> read_values(const Parameter& parameter) {
    std::vector<Argument> values;
    while (!remaining_.empty()) {
      const std::string_view typed =
          parameter.kind == Parameter::Kind::text ? std::exchange(remaining_, "") : next_piece();
      if (!typed.empty()) {
        const Argument& value = values.emplace_back(read_value(parameter, typed));
        const bool known = parameter.kind == Parameter::Kind::character && value.number >= 0;
        echo(known ? roster_->name(static_cast<Index>(value.number)).text : typed);
      }
      if (!takes_the_rest(*choice_->activity, parameter)) {
        break;
      }
    }
    if (values.empty() && !parameter.preset && !parameter.optional) {
      fail_usage(fmt::format("{} needs its {}", choice_->activity->id.text, parameter.id.text));
    }
    return values.empty() ? preset_arguments(*rules_, parameter, choice_->who) : values;
  }

  [[nodiscard]] Argument read_value(const Parameter& parameter, std::string_view typed) const {
    switch (parameter.kind) {
      case Parameter::Kind::character:
        return read_character(typed);
      case Parameter::Kind::skill:
        return {.id = read_skill(typed)};
      case Parameter::Kind::item:
        return {.id = rules_->item_id(typed)};
      case Parameter::Kind::text:
        return {.id = Id(typed)};
      case Parameter::Kind::hit_dice:
        if (fold(typed) == "full") {
          return {.number = Argument::until_full};
        }
        if (const auto dice = parse_dice_roll(typed); dice && dice->count > 0 && dice->plus == 0) {
          return {.number = dice->count, .sides = dice->sides};
        }
        break;
      default:
        break;
    }
    const auto value = parse_value(parameter, typed);
    if (!value) {
      word_->fail(
          fmt::format("{} {}", choice_->activity->id.text, explain_value(parameter, typed)));
    }
    return {.number = *value};
  }

  [[nodiscard]] Argument read_character(std::string_view typed) const {
    // A routine must give a whole name, since a prefix could later match someone else.
    if (choice_->origin == Choice::Origin::routine && !roster_->find_exact(fold(typed))) {
      return {.number = -1, .id = Id(typed)};
    }
    return {.number = static_cast<int>(roster_->require(typed, *word_))};
  }

  [[nodiscard]] Id read_skill(std::string_view typed) const {
    Id skill = rules_->skill_id(typed);
    const Character* const sheet = roster_->sheet(choice_->who);
    const bool on_sheet = sheet != nullptr && find_key(sheet->skills, skill.key);
    if (!on_sheet && !find_key(rules_->skills, skill.key) && !rules_->find_ability(skill.key)) {
      word_->fail(fmt::format("unknown skill {}{}", quote(typed),
                              suggest(typed, names_of(rules_->skills))));
    }
    return skill;
  }

  const BoundRules* rules_;
  const Roster* roster_;
  const Word* word_;
  Choice* choice_;
  std::string_view remaining_;
};

}  // namespace

std::vector<Argument> preset_arguments(const BoundRules& rules, const Parameter& parameter,
                                       Index who) {
  if (!parameter.preset) {
    return {};
  }
  const std::string_view preset = *parameter.preset;
  switch (parameter.kind) {
    case Parameter::Kind::character:
      return {{.number = static_cast<int>(who)}};
    case Parameter::Kind::skill:
      return {{.id = rules.skill_id(preset)}};
    case Parameter::Kind::item:
      return {{.id = rules.item_id(preset)}};
    case Parameter::Kind::text:
      return {{.id = Id(preset)}};
    default:
      return {{.number = parse_value(parameter, preset).value_or(0)}};
  }
}

bool takes_the_rest(const Activity& activity, const Parameter& parameter) {
  // Too many characters is for the rules to refuse, so a last list takes them all.
  const bool last = &parameter == &activity.parameters.back();
  return parameter.most > 1 || parameter.kind == Parameter::Kind::text ||
         (last && parameter.kind == Parameter::Kind::character);
}

const Activity* find_activity(const BoundRules& rules, const Word& word) {
  const bool could_be =
      word.sign == 0 && word.op == Edit::Op::set && word.name.find('.') == std::string_view::npos;
  const auto found = could_be ? find_key(rules.activities, fold(word.name)) : std::nullopt;
  return found ? &rules.activities[*found] : nullptr;
}

bool is_offered(const Activity& activity, std::span<const Procedure* const> procedures) {
  return std::ranges::any_of(procedures,
                             [&](const Procedure* each) { return each->offers(activity); });
}

Names offered_activities(const BoundRules& rules, std::span<const Procedure* const> procedures) {
  Names names;
  for (const Activity& activity : rules.activities) {
    if (is_offered(activity, procedures)) {
      names.emplace_back(activity.id.text);
    }
  }
  return names;
}

Choice read_choice(const BoundRules& rules, const Roster& roster, const Activity& activity,
                   const Word& word, Index who, Choice::Origin origin) {
  Choice choice{.who = who, .activity = &activity, .origin = origin};
  ChoiceReader(rules, roster, word, choice).read();
  return choice;
}

}  // namespace rest
