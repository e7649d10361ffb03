#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formula/parser.hpp"
#include "rules/bound_rules.hpp"
#include "rules/context.hpp"
#include "rules/diagnostics.hpp"
#include "rules/names.hpp"

namespace rest {

/// Parses formulas, resolves their names and checks their types. Mistakes are collected, not
/// thrown.
class Binder {
 public:
  /// All that the rules declare must be there. Their values, tables and features have formulas that
  /// are parsed but not bound; one without text has a mistake that is already reported.
  Binder(BoundRules& rules, Diagnostics& diagnostics);

  // binder.cpp

  [[nodiscard]] Formula formula(const Excerpt& excerpt, const Context& context, Type wanted);
  /// A formula that gives a time or days.
  [[nodiscard]] Formula duration(const Excerpt& excerpt, const Context& context);
  [[nodiscard]] TextTemplate sentence(const Excerpt& excerpt, const Context& context);
  /// A bare name, which may have hyphens.
  [[nodiscard]] Formula name(const Excerpt& excerpt, const Context& context);

  // binder_definitions.cpp

  void bind_definitions();
  /// Checks a named value that the engine itself asks for.
  void expect_value(Index value, Uses allowed, Type wanted);
  /// A table's own value, whatever else has its name. Throws if the context cannot roll it.
  [[nodiscard]] Formula table(Index index, const Excerpt& excerpt, const Context& context);
  /// Whether the character has a feature.
  [[nodiscard]] Formula has_feature(Index index, const Context& context);

  // binder_words.cpp

  /// A formula that gives a skill or an ability.
  [[nodiscard]] Formula skill(const Excerpt& excerpt, const Context& context);
  void mention_skill(const Id& skill, const Context& context) const;

 private:
  /// What binding a formula found.
  struct Summary {
    Uses uses = Uses::nothing;
    /// With its values written out.
    std::size_t size = 1;
    /// It has a mistake that is already reported.
    bool broken = false;
    bool reads_party = false;

    void include(const Summary& part);
  };
  /// Something that formulas name, and that is bound when first named.
  struct Definition {
    enum class Stage : std::uint8_t { waiting, binding, bound };

    Stage stage = Stage::waiting;
    Summary summary;
  };

  Summary bind(Formula& formula, const Context& context);
  Summary bind_operator(Formula& formula, const Context& context, Summary operands);
  Summary bind_name(Formula& formula, const Context& context);
  /// Checks what a formula uses against its place, and notes it in the formula.
  static Summary settle(Formula& formula, const Context& context, const Summary& summary);
  void intern_word(Formula& formula) const;

  template <class Bind>
  Summary bind_once(Definition& definition, const Entry& entry, Location named_at, Bind bind_it);
  Summary bind_parsed(Formula& formula, const Context& context);
  Summary bind_value(Index index, Location named_at);
  Summary bind_table(Index index, Location named_at);
  Summary bind_cell(Formula& cell, Column& column, bool first, const Context& context);
  void fill_gaps(LookupTable& table, LookupTable::Row& row);
  Summary bind_table_name(Formula& formula, const Context& context);
  Summary bind_feature(Index index, Location named_at);

  /// Gives what the question itself uses.
  Summary bind_question(Formula& formula, const Context& context);
  void check_words(Formula& comparison, const Context& context) const;
  [[nodiscard]] const Parameter* parameter_of(const Formula& formula, const Context& context) const;

  BoundRules* rules_;
  Diagnostics* diagnostics_;
  std::vector<Definition> values_;
  std::vector<Definition> tables_;
  std::vector<Definition> features_;
  std::size_t definition_depth_ = 0;
};

}  // namespace rest
