#include "import/names.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::importer {
namespace {

/// Water, with no other words than those that leave it a drink: "water-fresh-pint".
bool is_drinking_water(std::string_view id) {
  constexpr std::array<std::string_view, 6> harmless{"fresh", "clean", "drinking",
                                                     "full",  "pint",  "pints"};
  std::vector<std::string_view> words = split(id, '-');
  std::erase_if(words, [&](std::string_view word) { return std::ranges::count(harmless, word); });
  return words.size() == 1 && (words.front() == "water" || words.front() == "waterskin");
}

}  // namespace

std::string slug(std::string_view name) {
  constexpr std::string_view curly_apostrophe = "\xe2\x80\x99";
  constexpr std::size_t most_bytes = 80;
  std::string id;
  bool between_words = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (id.size() >= most_bytes && is_utf8(id)) {
      break;
    }
    const bool upper = c >= 'A' && c <= 'Z';
    const bool beyond_ascii = static_cast<unsigned char>(c) > '\x7f';
    if (name.substr(at).starts_with(curly_apostrophe)) {
      at += curly_apostrophe.size() - 1;
    } else if (upper || beyond_ascii || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      id += between_words && !id.empty() ? "-" : "";
      id += upper ? static_cast<char>(c - 'A' + 'a') : c;
      between_words = false;
    } else if (c != '\'') {
      between_words = true;
    }
  }
  return id.empty() ? "unnamed" : id;
}

std::string_view supply_named(std::string_view id) {
  if (id == "ration" || id == "rations" || id.starts_with("rations-") || id.ends_with("-ration") ||
      id.ends_with("-rations")) {
    return ration;
  }
  if (is_drinking_water(id)) {
    return water;
  }
  if (id == "torch" || id == "torches") {
    return torch;
  }
  return id == "healers-kit" ? healing_kit : "";
}

std::optional<Index> find_ability(std::string_view name) {
  const auto& all = ExternalSheet::abilities;
  const auto* const found = std::ranges::find(all, name);
  return found == all.end() ? std::nullopt : std::optional(static_cast<Index>(found - all.begin()));
}

}  // namespace rest::importer
