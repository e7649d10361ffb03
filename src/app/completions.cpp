#include "app/completions.hpp"

#include <algorithm>
#include <iterator>

#include "app/campaign.hpp"
#include "model/fields.hpp"
#include "request/choice_words.hpp"
#include "request/edit_words.hpp"
#include "rest/error.hpp"
#include "rest/request.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

Words character_names(const Party& party) {
  Words names;
  std::ranges::transform(party.characters, std::back_inserter(names), name_in_words);
  return names;
}

std::optional<Rules> try_load_rules(const std::optional<std::string>& name) try {
  return name ? std::optional(load_rules(*name)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

class WordCompleter {
 public:
  WordCompleter(const BoundRules& rules, const Party& party,
                std::span<const Procedure* const> procedures)
      : rules_(&rules), party_(&party), procedures_(procedures) {}

  Words complete(std::string_view typed) {
    const std::size_t equals = typed.find('=');
    const std::size_t colon = typed.substr(0, equals).find(':');
    const std::string who = colon == std::string_view::npos ? "" : fold(typed.substr(0, colon));
    const auto named = std::ranges::find_if(
        party_->characters, [&](const Character& each) { return each.id.key.starts_with(who); });
    character_ = who.empty() || named == party_->characters.end() ? nullptr : &*named;
    lead_ = typed.substr(
        0, equals == std::string_view::npos ? colon + 1 : typed.find_last_of("=,") + 1);
    if (equals != std::string_view::npos) {
      add_values(who, fold(typed.substr(0, equals).substr(colon + 1)), lead_.ends_with('='));
    } else if (who.empty()) {
      add_subjects();
      add_activities();
    } else if (who == "stock") {
      add(names_of(party_->stock), "", "+=");
      add(names_of(rules_->items), "", "+=");
    } else if (who == "setting") {
      add(names_of(rules_->inputs), "", "=");
    } else if (who == "party") {
      add(character_names(*party_), "-", "");
      add(party_fields(*rules_), "", "=");
    } else if (const std::size_t dot = typed.find('.', colon); dot != std::string_view::npos) {
      lead_ = typed.substr(0, dot + 1);
      add_members(fold(typed.substr(0, dot).substr(colon + 1)));
    } else {
      add_activities();
      add(procedures_.empty() ? Names() : Names{no_routine_word});
      add_fields();
    }
    return std::move(found_);
  }

 private:
  template <class List>
  void add(const List& names, std::string_view before = "", std::string_view after = "") {
    for (const std::string_view name : names) {
      found_.push_back(std::string(lead_).append(before).append(name).append(after));
    }
  }

  void add_subjects() {
    add(character_names(*party_), "", ":");
    add(Names{"all", "stock", "setting", "party"}, "", ":");
  }

  void add_activities() {
    for (const Activity& activity : rules_->activities) {
      if (is_offered(activity, procedures_)) {
        add(Names{activity.id.text}, "",
            usage_of(activity).starts_with(activity.id.text + "=") ? "=" : "");
      }
    }
  }

  void add_fields() {
    for (const std::string_view name : sheet_fields(*rules_)) {
      add(Names{name}, "", entries_of(fold(name)) ? "." : "=");
    }
    add(names_of(rules_->conditions), "+");
    if (character_ != nullptr) {
      add(names_of(character_->conditions), "-");
      add(names_of(character_->resources), "", "-=");
    }
    if (!procedures_.empty()) {
      add(Names{"rolls=", "rolls."});
    }
  }

  struct Entries {
    Names names;
    /// What most often follows one.
    std::string_view operation = "=";
  };

  /// What may follow a field and a dot. Nothing for a field that takes a value itself.
  [[nodiscard]] std::optional<Entries> entries_of(std::string_view key) const {
    static const Character none;
    const Character& sheet = character_ != nullptr ? *character_ : none;
    const FieldSpec* const spec = find_field<Character>(key);
    switch (spec != nullptr ? spec->shape : Shape::number) {
      case Shape::items:
        return Entries{names_of(sheet.gear), "-="};
      case Shape::pools:
        return Entries{names_of(sheet.resources), "-="};
      case Shape::skills:
        return Entries{names_of(rules_->skills)};
      case Shape::routines:
        return Entries{names_of(rules_->procedures)};
      case Shape::abilities:
        return Entries{names_of(rules_->abilities)};
      case Shape::classes:
        return Entries{
            rules_->classes.empty() ? names_of(sheet.classes) : names_of(rules_->classes), "+="};
      default:
        return std::nullopt;
    }
  }

  void add_members(std::string_view key) {
    if (const auto entries = entries_of(key)) {
      add(entries->names, "", entries->operation);
    } else if (key == "rolls") {
      add(offered_activities(*rules_, procedures_), "", "=");
    }
  }

  void add_values(std::string_view who, std::string_view key, bool first) {
    if (const auto input = find_key(rules_->inputs, key); input && who == "setting") {
      add(names_of(rules_->inputs[*input].choices));
    }
    if (const auto track = find_key(rules_->word_tracks, key)) {
      add(names_of(rules_->word_tracks[*track].choices));
    } else if (key == "features") {
      add(names_of(rules_->features));
    } else if (key == "class") {
      add(names_of(rules_->classes));
    }
    const auto index = find_key(rules_->activities, key);
    if (!index) {
      return;
    }
    const Activity& activity = rules_->activities[*index];
    if (first && !activity.options.empty()) {
      add(names_of(activity.options));
    } else if (!activity.parameters.empty()) {
      add_values(first ? activity.parameters.front() : activity.parameters.back());
    }
  }

  void add_values(const Parameter& parameter) {
    add(names_of(parameter.choices));
    if (parameter.kind == Parameter::Kind::character) {
      add(character_names(*party_));
    } else if (parameter.kind == Parameter::Kind::skill) {
      add(names_of(rules_->skills));
    } else if (parameter.kind == Parameter::Kind::hit_dice) {
      add(Names{"full"});
    } else if (parameter.kind == Parameter::Kind::item) {
      add(character_ != nullptr ? names_of(character_->gear) : Names());
      add(names_of(party_->stock));
    }
  }

  const BoundRules* rules_;
  const Party* party_;
  std::span<const Procedure* const> procedures_;
  const Character* character_ = nullptr;
  /// What has been typed before the part that is being completed.
  std::string_view lead_;
  Words found_;
};

}  // namespace

Words app::complete_word(const BoundRules& rules, const Party& party,
                         std::span<const Procedure* const> procedures, std::string_view typed) {
  return WordCompleter(rules, party, procedures).complete(typed);
}

Completions::Completions(const CommandTarget& target, std::string_view procedure)
    : procedure_names_(procedure) {
  if (auto campaign = app::try_open_campaign(target)) {
    systems_ = {campaign->rules};
    party_ = std::move(campaign->party);
  } else if (auto rules = try_load_rules(target.rules)) {
    systems_ = {std::move(*rules)};
  } else {
    for (const std::string_view name : shipped_systems()) {
      systems_.push_back(load_rules(name));
    }
  }
  for (auto& rules : systems_) {
    if (procedures_ = rules->find_procedures(procedure); !procedures_.empty()) {
      std::swap(rules, systems_.front());
      break;
    }
  }
}

Words Completions::procedures() const {
  Words names;
  for (const auto& rules : systems_) {
    for (const Procedure& procedure : rules->procedures) {
      names.push_back(procedure.id.text);
      std::ranges::transform(procedure.aliases, std::back_inserter(names), &Id::text);
    }
  }
  return names;
}

std::vector<InputSummary> Completions::inputs() const {
  return !procedures_.empty() ? summarize_procedure(*systems_.front(), procedure_names_).inputs
                              : std::vector<InputSummary>();
}

Words Completions::characters(std::string_view typed) const {
  Words names = character_names(party_);
  for (std::string& name : names) {
    name.insert(0, typed.substr(0, typed.rfind(',') + 1));
  }
  return names;
}

Words Completions::words(std::string_view typed) const {
  return app::complete_word(*systems_.front(), party_, procedures_, typed);
}

}  // namespace rest
