#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "report/document.hpp"
#include "report/mechanics.hpp"
#include "report/wording.hpp"
#include "rest/report.hpp"
#include "text/overloaded.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace report {
namespace {

/// Builds the document of `rules show`.
class RulesWriter {
 public:
  explicit RulesWriter(const BoundRules& rules)
      : rules_(&rules),
        used_(rule_usage(rules, rules.procedures)),
        described_(rules.steps.size()) {}

  Document write() {
    add_apart(Heading{std::string(rules_->title), 1});
    add_apart(Paragraph{std::string(rules_->text)});
    add_apart(Paragraph{ruling_in_words(rules_->ruling)});
    for (const Procedure& each : rules_->procedures) {
      procedure(each);
    }
    activities();
    features();
    inputs();
    checks();
    tables();
    numbers();
    perishables();
    conditions();
    add_apart(Paragraph{std::string(rules_->credit)});
    return std::move(document_);
  }

 private:
  void add_apart(const Element& element) {
    document_.insert(document_.end(), {Gap{}, element, Gap{}});
  }
  void bullet(std::size_t depth, Text text) {
    document_.emplace_back(Bullet{std::move(text), depth});
  }

  /// A name and its text, and under them its ruling.
  void item(std::size_t depth, Text name, const Entry& entry) {
    extend(name, ": ", std::string(entry.text));
    bullet(depth, std::move(name));
    bullet(depth + 1, ruling_in_words(entry.ruling));
  }

  /// Writes the heading before the first of a section's entries, so that an empty one has none.
  void section(std::string_view title) {
    if (std::exchange(section_, title) != title) {
      add_apart(Heading{std::string(title), 2});
    }
  }

  void procedure(const Procedure& procedure) {
    std::string title = "rest " + procedure.id.text;
    for (const Id& alias : procedure.aliases) {
      title += fmt::format(" (or {})", alias.text);
    }
    add_apart(Heading{title, 2});
    Text about = std::string(procedure.text);
    extend(about, " ", length_in_words(procedure));
    extend(about, " ", procedure.days > 1 ? fmt::format("{} days pass.", procedure.days) : "");
    extend(about, " ",
           procedure.most_tasks ? "Tasks for each: " + code(procedure.most_tasks->text) + "." : "");
    extend(about, " ", needs_in_words(*rules_, procedure.needs));
    add_apart(Paragraph{about});
    add_apart(Paragraph{ruling_in_words(procedure.ruling)});
    for (const Index index : procedure.steps) {
      step(index);
    }
  }

  void step(Index index) {
    const Step& step = rules_->steps[index];
    if (described_[index]) {
      bullet(0, code(step.id.text) + ": as above.");
      return;
    }
    described_[index] = true;
    item(0, code(step.id.text), step);
    for (const Text& line : mechanics(*rules_, step.block, step.text.empty())) {
      bullet(1, line);
    }
    Text offered;
    for (const Activity& activity : rules_->activities) {
      if (activity.step == index || activity.step == step.includes) {
        extend(offered, ", ", code(activity.id.text));
      }
    }
    bullet(1, offered.empty() ? "" : "Activities: " + offered + ".");
  }

  void activities() {
    for (const Activity& activity : rules_->activities) {
      if (std::ranges::none_of(rules_->procedures,
                               [&](const Procedure& each) { return each.offers(activity); })) {
        continue;
      }
      section("Activities");
      item(0, code(usage_of(activity)), activity);
      if (activity.unasked != Activity::Unasked::no_one && activity.text.empty()) {
        bullet(1, activity.unasked == Activity::Unasked::everyone ? "Everyone does it unasked."
                                                                  : "The best does it unasked.");
      }
      const auto shared = mechanics(*rules_, activity.block, activity.text.empty());
      for (const Text& line : shared) {
        bullet(1, line);
      }
      for (const ActivityOption& option : activity.options) {
        item(1, code(option.id.text), option);
        for (const Text& line : mechanics(*rules_, option.block, option.text.empty())) {
          bullet(2, std::ranges::count(shared, line.plain(), &Text::plain) > 0 ? "" : line);
        }
      }
    }
  }

  void features() {
    for (Index index = 0; index < size_of(rules_->features); ++index) {
      const Feature& feature = rules_->features[index];
      section("Features");
      item(0,
           code(feature.id.text) +
               (feature.from ? " (from " + code(feature.from->text) + ")" : Text()),
           feature);
      bullet(1, feature.text.empty() ? feature_in_words(*rules_, index) : "");
    }
  }

  void checks() {
    for (Index index = 0; index < size_of(rules_->check_kinds); ++index) {
      const CheckKind& kind = rules_->check_kinds[index];
      if (!used_.has(RuleUsage::Topic::check_kind, index) ||
          (kind.is_plain() && kind.roll.text == "d20")) {
        continue;
      }
      section("Checks");
      item(0, code(kind.id.text) + " (" + code(kind.roll.text) + ")", kind);
      for (const CheckKind::Result& result : kind.results) {
        bullet(1, result.id.text + (&result == &kind.results.back()
                                        ? " otherwise"
                                        : " if " + code(result.when.text)));
      }
      bullet(1, kind.shift ? "Made better by " + code(kind.shift->text) : "");
    }
  }

  void tables() {
    for (const LookupTable& table : rules_->tables) {
      section("Tables");
      item(0, code(table.id.text) + (table.key.rolls ? " (" : " (by ") + code(table.key.text) + ")",
           table);
      for (const LookupTable::Row& row : table.rows) {
        Text text;
        for (Index column = 0; column < size_of(row.cells); ++column) {
          if (const auto& cell = row.cells[column];
              cell && cell->reference.kind != Reference::Kind::table) {
            extend(
                text, ", ",
                (column == 0 ? "" : table.columns[column].id.text + " ") + std::string(cell->text));
          }
        }
        extend(text, "; ", effects_in_words(*rules_, row.effects));
        bullet(1, std::string(row.label) + ": " + (text.empty() ? "nothing" : text));
      }
    }
  }

  void inputs() {
    for (Index index = 0; index < size_of(rules_->inputs); ++index) {
      const Parameter& input = rules_->inputs[index];
      if (!used_.has(RuleUsage::Topic::input, index)) {
        continue;
      }
      section("Circumstances");
      item(0,
           code(flag_of(input)) + (input.preset ? fmt::format(" (default {})", *input.preset) : ""),
           input);
      if (!input.columns.empty()) {
        table(input);
      } else if (!input.choices.empty()) {
        bullet(1, "One of " + list_of(names_of(input.choices)) + ".");
      }
      for (const Parameter::ChoiceRow& choice : input.choices) {
        if (!choice.text.empty() || !choice.ruling.empty()) {
          item(1, code(choice.id.text), choice);
        }
      }
    }
  }

  void table(const Parameter& input) {
    Table table{.columns = {{id_words(input.id.text)}}, .nested = true};
    for (const rest::Column& column : input.columns) {
      table.columns.push_back({id_words(column.id.text)});
    }
    for (const Parameter::ChoiceRow& choice : input.choices) {
      std::vector<Cell> row{choice.id.text};
      for (std::size_t index = 0; index < choice.cells.size(); ++index) {
        const std::optional<int> cell = choice.cells[index];
        const Type type = input.columns[index].type;
        std::string text = "none";
        if (cell && type == Type::word) {
          text = rules_->words[*cell].text;
        } else if (cell) {
          text = type == Type::time ? duration(*cell) : std::to_string(*cell);
        }
        row.emplace_back(std::move(text));
      }
      table.add_row(row);
    }
    add_apart(table);
  }

  void numbers() {
    const auto add_tracks = [&](std::string_view title, const std::vector<Track>& tracks) {
      for (const Track& track : tracks) {
        section(title);
        const Text most = track.limit ? code(track.limit->text) : std::to_string(track.max);
        const bool bounded = track.limit || track.max < limits::number;
        item(0,
             code(track.id.text) +
                 (bounded ? fmt::format(" ({} to ", track.min) + most + ")" : Text()),
             track);
      }
    };
    for (const ClassRule& rule : rules_->classes) {
      section("Classes");
      item(0, code(rule.id.text) + (rule.hit_die ? fmt::format(" (d{})", *rule.hit_die) : ""),
           rule);
    }
    for (const ItemRule& rule : rules_->items) {
      if (rule.drops_on) {
        section("Usage dice");
        item(0, code(rule.id.text) + fmt::format(" (drops a size on {} or less)", *rule.drops_on),
             rule);
      }
    }
    add_tracks("On the party", rules_->shared_tracks);
    add_tracks("On each character", rules_->tracks);
    for (const Parameter& track : rules_->word_tracks) {
      section("On each character");
      item(0, code(track.id.text) + " (" + list_of(names_of(track.choices)) + ")", track);
      if (!track.columns.empty()) {
        table(track);
      }
    }
    for (const Entry& list : rules_->lists) {
      section("On each character");
      item(0, code(list.id.text), list);
    }
    for (Index index = 0; index < size_of(rules_->values); ++index) {
      const NamedValue& value = rules_->values[index];
      if (used_.has(RuleUsage::Topic::value, index) &&
          !(value.text.empty() && value.ruling.empty())) {
        section("Numbers");
        item(0, code(fmt::format("{} = {}", value.id.text, value.formula.text)), value);
      }
    }
    for (const Adjustment& adjustment : rules_->adjustments) {
      section("Numbers");
      item(0, adjustment.id.text + ", on checks (" + adjustment_in_words(adjustment) + ")",
           adjustment);
    }
  }

  void perishables() {
    for (const ItemRule& rule : rules_->items) {
      if (rule.lasts) {
        section("What spoils");
        const std::string after =
            rule.becomes ? ", and then becomes " + rules_->items[*rule.becomes].id.text : "";
        const std::string keeps = fmt::format("Keeps for {}{}.", to_text(rule.lasts), after);
        item(0, code(rule.id.text), {.text = keeps, .ruling = rule.ruling});
      }
    }
  }

  void conditions() {
    for (const ConditionRule& condition : rules_->conditions) {
      if (!condition.text.empty() && condition.id.key != dead_condition &&
          condition.id.key != away_condition) {
        section("Conditions");
        const std::string effect = with_placeholders(*rules_, condition.effect) + ".";
        item(0, code(condition.id.text), {.text = effect, .ruling = condition.ruling});
      }
    }
  }

  const BoundRules* rules_;
  RuleUsage used_;
  Document document_;
  std::vector<bool> described_;
  std::string_view section_;
};

}  // namespace
}  // namespace report

std::string handout(const BoundRules& rules, Style style) {
  return render(report::RulesWriter(rules).write(), style);
}

}  // namespace rest
