#include "engine/present.hpp"

#include "engine/failure.hpp"

namespace rest {

int Present::require(Term term, std::string_view rule) const {
  if (term.failed()) {
    raise_failure(scraps_.failures[static_cast<Index>(term.value)], *situation().rules,
                  *situation().party, rule);
  }
  return term.value;
}

std::string Present::text(const Sentence& sentence, const Scope& scope, bool* complete) {
  return render(lowering_.phrases(sentence, scope), [&](Operand operand) {
    const std::optional<int> value = terms_.constant_in(operand);
    if (!value && complete != nullptr) {
      *complete = false;
    }
    return value.value_or(0);
  });
}

}  // namespace rest
