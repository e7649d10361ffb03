#include "report/remarks.hpp"

#include <algorithm>
#include <utility>

namespace rest::report {

void Remarks::add(std::optional<Index> who, const Text& text, const Row& aside) {
  if (text.empty()) {
    return;
  }
  if (!who) {
    remarks_.push_back({.text = capitalized(text)});
    return;
  }
  const auto [at, added] = positions_.try_emplace(text.plain(), remarks_.size());
  // Something that one character does twice is said twice.
  if (added || remarks_[at->second].characters.back() == *who) {
    at->second = remarks_.size();
    remarks_.push_back({.text = text});
  }
  remarks_[at->second].characters.push_back(*who);
  remarks_[at->second].asides.push_back(aside);
}

std::vector<Row> Remarks::take_rows(const Wording& wording) {
  std::vector<Row> rows;
  std::map<std::vector<Index>, std::size_t> row_about;
  for (const auto& [text, characters, asides] : std::exchange(*this, {}).remarks_) {
    const auto [at, added] = row_about.try_emplace(characters, rows.size());
    if (characters.empty()) {
      rows.push_back({.text = text});
    } else if (!std::ranges::all_of(asides, [](const Row& aside) { return aside.label.empty(); })) {
      Text names;
      for (std::size_t index = 0; index < characters.size(); ++index) {
        extend(names, index + 1 == characters.size() ? " and " : ", ",
               wording.name(characters[index]));
        const bool again =
            index > 0 && asides[index].label.plain() == asides[index - 1].label.plain();
        Text aside = again ? "" : asides[index].label;
        extend(aside, " ", asides[index].text);
        names += aside.empty() ? "" : " (" + aside + ")";
      }
      rows.push_back({names, text});
    } else if (added) {
      rows.push_back({wording.subject(characters), text});
    } else {
      add_clause(rows[at->second].text, text);
    }
  }
  return rows;
}

}  // namespace rest::report
