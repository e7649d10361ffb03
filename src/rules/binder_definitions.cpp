// Values, tables and features: what formulas name, and what has formulas of its own.

#include <algorithm>

#include <fmt/format.h>

#include "rules/binder.hpp"
#include "rules/tables.hpp"
#include "rules/types.hpp"
#include "text/unicode.hpp"

namespace rest {

void Binder::bind_definitions() {
  for (Index index = 0; index < size_of(values_); ++index) {
    diagnostics_->attempt([&] { bind_value(index, {}); });
  }
  for (Index index = 0; index < size_of(tables_); ++index) {
    diagnostics_->attempt([&] { bind_table(index, {}); });
  }
  for (Index index = 0; index < size_of(features_); ++index) {
    diagnostics_->attempt([&] { bind_feature(index, {}); });
  }
}

void Binder::expect_value(Index value, Uses allowed, Type wanted) {
  diagnostics_->attempt([&] {
    if (const Summary summary = bind_value(value, {}); !summary.broken) {
      expect_allowed(rules_->values[value].formula, summary.uses, allowed);
      expect_type(rules_->values[value].formula, wanted);
    }
  });
}

Formula Binder::table(Index index, const Excerpt& excerpt, const Context& context) {
  Formula formula{.op = Op::name,
                  .reference = {.kind = Reference::Kind::table, .index = index},
                  .text = excerpt.text,
                  .where = excerpt.where};
  settle(formula, context, bind_table_name(formula, context));
  return formula;
}

Formula Binder::has_feature(Index index, const Context& context) {
  const Feature& feature = rules_->features[index];
  Formula formula{.op = Op::has,
                  .reference = {.kind = Reference::Kind::feature, .index = index},
                  .text = feature.id.text,
                  .where = feature.where};
  context.mention(Footprint::Topic::feature, index);
  settle(formula, context, bind_feature(index, feature.where));
  return formula;
}

template <class Bind>
Binder::Summary Binder::bind_once(Definition& definition, const Entry& entry, Location named_at,
                                  Bind bind_it) {
  if (definition.stage == Definition::Stage::binding) {
    fail_at(named_at,
            fmt::format("this makes a cycle: {} would depend on itself", quote(entry.id.text)));
  }
  if (definition.stage == Definition::Stage::waiting) {
    if (definition_depth_ == limits::formula_depth) {
      fail_at(named_at, fmt::format("values name each other deeper than the limit of {}",
                                    limits::formula_depth));
    }
    definition.stage = Definition::Stage::binding;
    ++definition_depth_;
    bool finished = false;
    diagnostics_->attempt([&] {
      bind_it(definition.summary);
      finished = true;
    });
    --definition_depth_;
    definition.stage = Definition::Stage::bound;
    definition.summary.broken = definition.summary.broken || !finished;
  }
  return definition.summary;
}

Binder::Summary Binder::bind_parsed(Formula& formula, const Context& context) {
  return formula.text.empty() ? Summary{.broken = true} : bind(formula, context);
}

Binder::Summary Binder::bind_value(Index index, Location named_at) {
  NamedValue& value = rules_->values[index];
  return bind_once(values_[index], value, named_at, [&](Summary& summary) {
    Context context(value, Uses::anything);
    summary = bind_parsed(value.formula, context);
    for (Index depth = 0; depth < size_of(value.overrides) && !summary.broken; ++depth) {
      auto& [feature, formula] = value.overrides[depth];
      context.overridden = {.kind = Reference::Kind::value, .index = index, .detail = depth};
      context.mention(Footprint::Topic::feature, feature);
      Summary own = bind_parsed(formula, context);
      own.include(bind_feature(feature, formula.where));
      if (!own.broken) {
        expect_type(formula, value.formula.type);
      }
      // The party has no features, so an override does not make the value about a character.
      own.uses = without(own.uses, Uses::character);
      const std::size_t longest = std::max(summary.size, own.size);
      summary.include(own);
      summary.size = longest;
    }
  });
}

Binder::Summary Binder::bind_feature(Index index, Location named_at) {
  Feature& feature = rules_->features[index];
  return bind_once(features_[index], feature, named_at, [&](Summary& summary) {
    summary.uses = Uses::character;
    if (feature.from) {
      summary.include(bind_parsed(*feature.from, {feature, Uses::character}));
    }
    if (feature.from && !summary.broken) {
      expect_type(*feature.from, Type::number);
    }
  });
}

Binder::Summary Binder::bind_table(Index index, Location named_at) {
  LookupTable& table = rules_->tables[index];
  return bind_once(tables_[index], table, named_at, [&](Summary& summary) {
    const Context context(table, Uses::anything);
    summary = bind_parsed(table.key, context);
    if (summary.broken) {
      return;
    }
    settle_rows(table, rules_->words);
    const std::size_t key_size = summary.size;
    std::size_t longest = 0;
    std::vector<bool> typed;
    for (LookupTable::Row& row : table.rows) {
      fill_gaps(table, row);
      typed.resize(table.columns.size());
      for (Index column = 0; column < size_of(row.cells); ++column) {
        if (std::optional<Formula>& cell = row.cells[column]) {
          const Summary own = bind_cell(*cell, table.columns[column], !typed[column], context);
          // A plain 0 may yet turn out to be a time.
          typed[column] = typed[column] || cell->op != Op::number || cell->number != 0;
          longest = std::max(longest, own.size);
          summary.include(own);
        }
      }
    }
    summary.size = key_size + longest;
    for (LookupTable::Row& row : table.rows) {
      row.cells.resize(table.columns.size());
    }
  });
}

Binder::Summary Binder::bind_cell(Formula& cell, Column& column, bool first,
                                  const Context& context) {
  const Summary summary = cell.reference.kind == Reference::Kind::table
                              ? settle(cell, context, tables_[cell.reference.index].summary)
                              : bind_parsed(cell, context);
  if (!summary.broken) {
    column.type = first ? cell.type : column.type;
    diagnostics_->attempt([&] { expect_type(cell, column.type); });
  }
  return summary;
}

void Binder::fill_gaps(LookupTable& table, LookupTable::Row& row) {
  // A row that comes back round to its own table has only that table's effects.
  if (!row.next || tables_[*row.next].stage == Definition::Stage::binding ||
      bind_table(*row.next, table.where).broken) {
    return;
  }
  const LookupTable& next = rules_->tables[*row.next];
  for (Index theirs = 0; theirs < size_of(next.columns); ++theirs) {
    const auto is_filled = [&](const LookupTable::Row& other) {
      return other.cells[theirs].has_value();
    };
    if (std::ranges::any_of(next.rows, is_filled)) {
      std::optional<Formula>& cell = cell_in(table, row, next.columns[theirs].id);
      cell = cell.value_or(Formula{
          .op = Op::name,
          .type = next.columns[theirs].type,
          .reference = {.kind = Reference::Kind::table, .index = *row.next, .detail = theirs},
          .text = next.id.text,
          .where = table.where});
    }
  }
}

Binder::Summary Binder::bind_table_name(Formula& formula, const Context& context) {
  Reference& reference = formula.reference;
  const LookupTable& table = rules_->tables[reference.index];
  context.mention(Footprint::Topic::table, reference.index);
  const Summary summary = bind_table(reference.index, formula.where);
  const std::size_t dot = formula.text.find('.');
  reference.detail = 0;
  if (dot != std::string_view::npos && !summary.broken) {
    reference.detail = 1 + require_entry(std::span(table.columns).subspan(1), "column",
                                         Id(formula.text.substr(dot + 1)), formula.where);
  }
  formula.type = summary.broken ? Type::number : table.columns[*reference.detail].type;
  return summary;
}

}  // namespace rest
