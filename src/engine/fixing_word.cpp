#include "engine/fixing_word.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "rest/party_file.hpp"
#include "text/shell.hpp"

namespace rest {
namespace {

/// Works out from a formula that is false which word would make it true.
class WordFinder {
 public:
  WordFinder(Evaluator& evaluator, const Scope& scope) : evaluator_(&evaluator), scope_(&scope) {}

  [[nodiscard]] std::string for_character(std::string_view what) const {
    return shell_word(fmt::format("{}:{}", name_in_words(evaluator_->sheet(scope_->who)), what));
  }

  [[nodiscard]] std::string more_of(const Formula& item, int count) const {
    return shell_word(
        fmt::format("stock:{}+={}", evaluator_->item_of(item, *scope_).text, std::max(count, 1)));
  }

  [[nodiscard]] std::string training_in(const Formula& skill) const {
    return for_character("proficiencies+=" + evaluator_->word_of(skill, *scope_).text);
  }

  [[nodiscard]] std::string for_formula(const Formula& formula) const {
    const auto& operands = formula.operands;
    switch (formula.op) {
      case Op::name:
        return formula.reference.kind == Reference::Kind::value
                   ? for_formula(evaluator_->rules().values[formula.reference.index].formula)
                   : "";
      case Op::logical_and:
        return for_formula(operands[value(operands[0]) == 0 ? 0 : 1]);
      case Op::logical_or: {
        // The last is usually the point, and those before it say when it matters.
        const std::string last = for_formula(operands[1]);
        return last.empty() ? for_formula(operands[0]) : last;
      }
      case Op::have:
        return more_of(operands[0], 1);
      case Op::carried:
        return for_character(
            fmt::format("gear.{}+=1", evaluator_->word_of(operands[0], *scope_).text));
      case Op::proficient:
        return training_in(operands[0]);
      case Op::equal:
        return for_equality(operands[0], operands[1]);
      case Op::greater:
      case Op::greater_equal:
        return for_shortfall(operands[0], value(operands[1]) + (formula.op == Op::greater ? 1 : 0));
      default:
        return "";
    }
  }

 private:
  [[nodiscard]] int value(const Formula& formula) const {
    return std::clamp(evaluator_->try_evaluate(formula, *scope_).value_or(0), -limits::number,
                      limits::number);
  }

  [[nodiscard]] std::string for_equality(const Formula& left, const Formula& right) const {
    const Reference& name = left.reference;
    if (left.op == Op::is_class && right.number == 1) {
      return for_character("class=" + left.operands.back().id.text);
    }
    if (left.op != Op::name || right.op != Op::word) {
      return "";
    }
    if (name.kind == Reference::Kind::input && !name.detail) {
      return fmt::format("{} {}", flag_of(evaluator_->rules().inputs[name.index]),
                         shell_word(right.id.text));
    }
    if (name.kind == Reference::Kind::word_track && !name.detail) {
      return for_character(fmt::format("{}={}", left.text, right.id.text));
    }
    const bool of_kind = name.kind == Reference::Kind::argument && name.detail &&
                         fields_of<Item>[*name.detail].name.text() == "kind";
    const auto item = of_kind ? evaluator_->argument_ref(name, *scope_) : std::nullopt;
    return item ? edit(*item, ".kind=" + right.id.text) : "";
  }

  [[nodiscard]] std::string for_shortfall(const Formula& left, int least) const {
    const Reference& name = left.reference;
    if (left.op == Op::have) {
      return more_of(left.operands[0], least - value(left));
    }
    if (left.op == Op::name && name.kind == Reference::Kind::sheet) {
      return edit(name.on_sheet(scope_->who), "=N");
    }
    const bool of_item =
        left.op == Op::name && name.kind == Reference::Kind::argument &&
        scope_->choice->activity->parameters[name.index].kind == Parameter::Kind::item;
    const auto item = of_item ? evaluator_->argument_ref(name, *scope_) : std::nullopt;
    return item ? edit(*item, "=N") : "";
  }

  [[nodiscard]] std::string edit(FieldRef ref, std::string_view ending) const {
    std::string field =
        field_name(evaluator_->rules(), evaluator_->state().party(), ref).append(ending);
    if (ref.field == Field::shared_track) {
      return shell_word("party:" + field);
    }
    return ref.owner == the_party ? shell_word(field.replace(field.find('.'), 1, ":"))
                                  : for_character(field);
  }

  Evaluator* evaluator_;
  const Scope* scope_;
};

}  // namespace

std::string fixing_word(Evaluator& evaluator, const Requirement& requirement) {
  const WordFinder finder(evaluator, requirement.scope);
  switch (requirement.kind) {
    case Requirement::Kind::need:
      return finder.for_formula(requirement.need->met);
    case Requirement::Kind::item:
      return requirement.block->uses->type == Type::word
                 ? finder.more_of(*requirement.block->uses, 1)
                 : "";
    case Requirement::Kind::training:
      return finder.training_in(requirement.block->check->skills.back());
    case Requirement::Kind::feature:
      return finder.for_character(
          "features+=" + evaluator.rules()
                             .features[requirement.scope.choice->activity->unlocked_by.front()]
                             .id.text);
    case Requirement::Kind::living_target:
      break;
  }
  return "";
}

}  // namespace rest
