#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/lowering.hpp"

namespace rest {

/// Answers formulas about a situation as it stands, with no dice.
class Present {
 public:
  explicit Present(const Situation& situation) : lowering_(situation, terms_, nullptr) {}
  Present(const Present&) = delete;
  Present& operator=(const Present&) = delete;
  Present(Present&&) = delete;
  Present& operator=(Present&&) = delete;
  ~Present() = default;

  [[nodiscard]] Lowering& lowering() { return lowering_; }
  [[nodiscard]] const Situation& situation() const { return lowering_.situation(); }

  /// Throws if the term has no value, blaming the step or activity with the id `rule`.
  [[nodiscard]] int require(Term term, std::string_view rule) const;

  /// A number that has no value reads as 0, unless `complete` is there to be told.
  [[nodiscard]] std::string text(const Sentence& sentence, const Scope& scope,
                                 bool* complete = nullptr);

 private:
  Program scraps_;
  Terms terms_{scraps_};
  Lowering lowering_;
};

}  // namespace rest
