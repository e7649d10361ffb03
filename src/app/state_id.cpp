#include <string>

#include "rest/app.hpp"
#include "store/fields.hpp"

namespace rest {

std::string state_id(const PartyFile& file, const Rules& rules) {
  constexpr std::size_t digits = 8;
  std::string texts = file.source().text;
  for (const json::Document& rule_file : rules.files) {
    texts += rule_file.source()->text;
  }
  std::erase(texts, '\r');
  const std::string fingerprint = store::fingerprint(texts);
  return fingerprint.substr(fingerprint.size() - digits);
}

}  // namespace rest
