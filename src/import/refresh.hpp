#pragma once

#include <string>
#include <vector>

#include "import/vocabulary.hpp"
#include "rest/import.hpp"

namespace rest::foundry {

/// Lays the lists of an actor over those of a character. What both have takes the actor's numbers
/// and keeps the character's spelling and place; what only the character has is kept and named.
struct Refresh {
  const Rules* rules = nullptr;
  const Vocabulary* vocabulary = nullptr;
  const Actor* actor = nullptr;
  Character* character = nullptr;
  std::vector<std::string>* remarks = nullptr;

  void skills() const;
  void proficiencies() const;
  void resources() const;
  void gear() const;
  void conditions() const;
};

}  // namespace rest::foundry
