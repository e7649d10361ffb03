#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "report/leaflet.hpp"
#include "report/mechanics.hpp"
#include "report/wording.hpp"
#include "rest/report.hpp"
#include "text/overloaded.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace report {
namespace {

class Handout {
 public:
  Handout(const Rules& rules, std::optional<Style> style)
      : rules_(&rules),
        used_(survey(rules, rules.procedures)),
        leaflet_(style),
        told_(rules.steps.size()) {}

  std::string write() {
    leaflet_.heading(1, leaflet_.prose(rules_->title.empty() ? rules_->name : rules_->title));
    leaflet_.paragraph(leaflet_.prose(rules_->text));
    leaflet_.paragraph(ruling(rules_->ruling));
    for (const Procedure& each : rules_->procedures) {
      procedure(each);
    }
    activities();
    inputs();
    numbers();
    conditions();
    leaflet_.paragraph(leaflet_.prose(rules_->credit));
    return leaflet_.take();
  }

 private:
  [[nodiscard]] std::string ruling(std::string_view text) const {
    return text.empty() ? "" : leaflet_.strong("Ruling:") + " " + leaflet_.prose(text);
  }

  /// A name and its text, and under them its ruling.
  void item(std::size_t depth, std::string line, const Entry& entry) {
    extend(line, ": ", leaflet_.prose(entry.text));
    leaflet_.bullet(depth, line);
    leaflet_.bullet(depth + 1, ruling(entry.ruling));
  }

  /// Writes the heading before the first of a section's entries, so that an empty one has none.
  void section(std::string_view title) {
    if (std::exchange(section_, title) != title) {
      leaflet_.heading(2, title);
    }
  }

  void procedure(const Procedure& procedure) {
    std::string title = "rest " + leaflet_.prose(procedure.id.text);
    for (const Id& alias : procedure.aliases) {
      title += fmt::format(" (or {})", leaflet_.prose(alias.text));
    }
    leaflet_.heading(2, title);
    std::string about = leaflet_.prose(procedure.text);
    const bool range = procedure.most_minutes > procedure.least_minutes;
    extend(about, " ",
           fmt::format("It takes {}{}{}.", procedure.most_minutes ? "" : "at least ",
                       range ? format_time(procedure.least_minutes) + " to " : "",
                       duration(procedure.most_minutes.value_or(procedure.least_minutes))));
    extend(about, " ", needs_in_words(leaflet_, *rules_, procedure.needs));
    leaflet_.paragraph(about);
    leaflet_.paragraph(ruling(procedure.ruling));
    for (const Index index : procedure.steps) {
      step(index);
    }
  }

  void step(Index index) {
    const Step& step = rules_->steps[index];
    if (told_[index]) {
      leaflet_.bullet(0, leaflet_.code(step.id.text) + ": as above.");
      return;
    }
    told_[index] = true;
    item(0, leaflet_.code(step.id.text), step);
    for (const std::string& line : mechanics(leaflet_, *rules_, step.block, step.text.empty())) {
      leaflet_.bullet(1, line);
    }
    std::string offered;
    for (const Activity& activity : rules_->activities) {
      if (activity.step == index || activity.step == step.includes) {
        extend(offered, ", ", leaflet_.code(activity.id.text));
      }
    }
    leaflet_.bullet(1, offered.empty() ? "" : "Activities: " + offered + ".");
  }

  void activities() {
    for (const Activity& activity : rules_->activities) {
      if (std::ranges::none_of(rules_->procedures,
                               [&](const Procedure& each) { return each.offers(activity); })) {
        continue;
      }
      section("Activities");
      item(0, leaflet_.code(usage_of(activity)), activity);
      const auto shared = mechanics(leaflet_, *rules_, activity.block, activity.text.empty());
      for (const std::string& line : shared) {
        leaflet_.bullet(1, line);
      }
      for (const Activity::Option& option : activity.options) {
        item(1, leaflet_.code(option.id.text), option);
        for (const std::string& line :
             mechanics(leaflet_, *rules_, option.block, option.text.empty())) {
          leaflet_.bullet(2, std::ranges::count(shared, line) > 0 ? "" : line);
        }
      }
    }
  }

  void inputs() {
    for (Index index = 0; index < size_of(rules_->inputs); ++index) {
      const Parameter& input = rules_->inputs[index];
      if (!used_.inputs[index]) {
        continue;
      }
      section("Circumstances");
      item(0,
           leaflet_.code(flag_of(input)) +
               (input.preset ? fmt::format(" (default {})", leaflet_.prose(*input.preset)) : ""),
           input);
      if (!input.columns.empty()) {
        table(input);
      } else if (!input.choices.empty()) {
        leaflet_.bullet(1, leaflet_.prose("One of " + list_of(names_of(input.choices)) + "."));
      }
      for (const Parameter::Choice& choice : input.choices) {
        if (!choice.text.empty() || !choice.ruling.empty()) {
          item(1, leaflet_.code(choice.id.text), choice);
        }
      }
    }
  }

  void table(const Parameter& input) {
    std::vector<Column> columns{{leaflet_.prose(spoken(input.id.text))}};
    for (const Parameter::Column& column : input.columns) {
      columns.push_back({leaflet_.prose(spoken(column.id.text))});
    }
    for (const Parameter::Choice& choice : input.choices) {
      columns.front().cells.push_back(leaflet_.prose(choice.id.text));
      for (std::size_t index = 0; index < choice.cells.size(); ++index) {
        const std::optional<int> cell = choice.cells[index];
        const Type type = input.columns[index].type;
        std::string text = "none";
        if (cell && type == Type::word) {
          text = leaflet_.prose(rules_->words[*cell].text);
        } else if (cell) {
          text = type == Type::time ? duration(*cell) : std::to_string(*cell);
        }
        columns[index + 1].cells.push_back(std::move(text));
      }
    }
    leaflet_.table(columns);
  }

  void numbers() {
    for (const Track& track : rules_->tracks) {
      section("On each character");
      const bool bounded = track.max < limits::number;
      item(0,
           leaflet_.code(track.id.text) +
               (bounded ? fmt::format(" ({} to {})", track.min, track.max) : ""),
           track);
    }
    for (const Entry& list : rules_->lists) {
      section("On each character");
      item(0, leaflet_.code(list.id.text), list);
    }
    for (Index index = 0; index < size_of(rules_->values); ++index) {
      const NamedValue& value = rules_->values[index];
      if (used_.values[index] && !(value.text.empty() && value.ruling.empty())) {
        section("Numbers");
        item(0, leaflet_.code(fmt::format("{} = {}", value.id.text, value.formula.text)), value);
      }
    }
    for (const Adjustment& adjustment : rules_->adjustments) {
      section("Numbers");
      item(0,
           fmt::format("{}, on checks ({})", leaflet_.prose(adjustment.id.text),
                       adjustment_in_words(leaflet_, adjustment)),
           adjustment);
    }
  }

  void conditions() {
    for (const ConditionRule& condition : rules_->conditions) {
      if (!condition.text.empty() && condition.id.key != dead_condition) {
        section("Conditions");
        const std::string effect = with_placeholders(*rules_, condition.effect) + ".";
        item(0, leaflet_.code(condition.id.text), {.text = effect, .ruling = condition.ruling});
      }
    }
  }

  const Rules* rules_;
  Survey used_;
  Leaflet leaflet_;
  std::vector<bool> told_;
  std::string_view section_;
};

}  // namespace
}  // namespace report

std::string handout(const Rules& rules, std::optional<Style> style) {
  return report::Handout(rules, style).write();
}

}  // namespace rest
