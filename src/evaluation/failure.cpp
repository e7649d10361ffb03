#include "evaluation/failure.hpp"

#include <fmt/format.h>

#include "rest/party_file.hpp"
#include "rest/request.hpp"
#include "text/unicode.hpp"

namespace rest {

namespace {

std::string cause_of(Failure::Kind kind) {
  switch (kind) {
    case Failure::Kind::not_on_sheet:
    case Failure::Kind::not_given:
      return "has no value this time; test for that with given(), or name a fallback with either()";
    case Failure::Kind::not_rolled_yet:
      return "is needed before it is rolled; give it as a flag, or ask for it later in the rest";
    case Failure::Kind::dice:
      return fmt::format("must roll from 0 to {} dice, of 1 to {} sides", limits::dice_in_a_roll,
                         limits::number);
    case Failure::Kind::repeats:
      return fmt::format("is more than the limit of {} times", limits::repeats);
    case Failure::Kind::table_depth:
      return fmt::format("is rolled inside more than the limit of {} other tables' rows",
                         limits::table_depth);
    case Failure::Kind::arithmetic:
      break;
  }
  return "divides by zero, or gives a number that is too large";
}

}  // namespace

void throw_failure(const Failure& failure, const Situation& situation, const Entry& rule) {
  const Party& party = *situation.party;
  if (failure.kind == Failure::Kind::not_on_sheet) {
    const Character& character = party.characters[failure.lacking.owner];
    const bool dice = failure.lacking.field == Field::dice_max;
    const std::string field =
        dice ? "hit_dice" : field_name(*situation.rules, party, failure.lacking);
    const std::string word = fmt::format("{}:{}={}", name_in_words(character),
                                         field.substr(field.find('.') + 1), dice ? "NdN" : "N");
    throw error_at(character.where,
                   fmt::format("{} has no {}, which {} needs", printable(character.id.text),
                               quote(field), quote(rule.id.text)))
        .with_remedy("To add it", {"edit", {word}});
  }
  const Formula* const formula = failure.formula;
  fail_at(formula != nullptr ? formula->where : Location(),
          fmt::format("in {}, {} {}", quote(rule.id.text),
                      formula != nullptr ? quote(formula->text) : "a sum", cause_of(failure.kind)));
}

}  // namespace rest
