#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formula/parser.hpp"
#include "rest/rules.hpp"
#include "rules/diagnostics.hpp"
#include "rules/names.hpp"

namespace rest {

/// What the formulas in one place of a rule file may draw on.
struct Context {
  Uses allowed = Uses::nothing;
  std::span<const Parameter> parameters;

  [[nodiscard]] Context with(Uses more) const { return {allowed | more, parameters}; }
  [[nodiscard]] Context without_dice() const { return {without(allowed, Uses::dice), parameters}; }
};

/// Parses formulas, resolves their names and checks their types. Mistakes are collected, not
/// thrown. All that the rules declare must be known before the first formula is bound.
class Binder {
 public:
  /// `values` has the text of each of `rules.values`, where it has one.
  Binder(Rules& rules, const std::vector<std::optional<Excerpt>>& values, Diagnostics& diagnostics);

  [[nodiscard]] Formula formula(const Excerpt& excerpt, Context context, Type wanted);
  [[nodiscard]] TextTemplate sentence(const Excerpt& excerpt, Context context);
  /// A formula that gives a skill or an ability.
  [[nodiscard]] Formula skill(const Excerpt& excerpt, Context context);
  /// A bare name, which may have hyphens.
  [[nodiscard]] Formula name(const Excerpt& excerpt, Context context);

  void bind_values();
  /// Checks a named value that the engine itself asks for.
  void expect_value(Index value, Uses allowed, Type wanted);

 private:
  /// What binding a formula found.
  struct Shape {
    Uses uses = Uses::nothing;
    /// With its values written out.
    std::size_t size = 1;
    /// It has a mistake that is already reported.
    bool broken = false;
  };
  struct Value {
    enum class Stage : std::uint8_t { waiting, binding, bound };

    std::optional<Excerpt> excerpt;
    Stage stage = Stage::waiting;
    Shape shape;
  };

  Shape bind(Formula& formula, Context context);
  Shape bind_name(Formula& formula, Context context);
  Shape bind_value(Index index, Location named_at);
  void intern_word(Formula& formula) const;
  /// Gives what the question itself uses.
  Uses bind_question(Formula& formula, Context context) const;
  void check_words(Formula& comparison, Context context) const;
  [[nodiscard]] const Parameter* parameter_of(const Formula& formula, Context context) const;

  Rules* rules_;
  std::vector<Value> values_;
  Diagnostics* diagnostics_;
  std::size_t value_depth_ = 0;
};

}  // namespace rest
