#include "rest/import.hpp"

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "import/beyond/character.hpp"
#include "import/class_tables.hpp"
#include "import/differences.hpp"
#include "import/foundry/actor.hpp"
#include "import/merge.hpp"
#include "rest/party_file.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

void refuse_duplicate_names(std::span<const ExternalSheet> sheets) {
  std::unordered_map<std::string, const ExternalSheet*> by_name;
  for (const ExternalSheet& sheet : sheets) {
    if (const auto [first, added] = by_name.emplace(fold(sheet.name), &sheet); !added) {
      throw Error(Fault::usage,
                  fmt::format("{} and {} are both {}; import only one, or rename one in {}",
                              printable(first->second->file), printable(sheet.file),
                              quote(sheet.name), sheet.tool));
    }
  }
}

ExternalSheet read_export(json::Value document) {
  if (const importer::JsonField root(document); root.is(json::Kind::object)) {
    if (root["characters"]) {
      fail_at(root.where(), "this is a party file, not one character; name it with --party");
    }
    if (importer::beyond::is_export(root)) {
      return importer::beyond::read_character(root);
    }
    if (importer::foundry::is_export(root)) {
      return importer::foundry::read_actor(document);
    }
  }
  fail_at(document.where(),
          "this is not a Foundry actor or a D&D Beyond character; 'rest import --help' says how to "
          "get one");
}

}  // namespace

ExternalSheet read_external_sheet(Source source) {
  const json::Document document(std::move(source));
  ExternalSheet sheet = read_export(document.root());
  importer::apply_class_tables(sheet);
  sheet.file = document.source()->name;
  // Two totals that share a bad bonus warn of it once.
  std::unordered_set<std::string> seen;
  std::erase_if(sheet.warnings, [&](const std::string& text) { return !seen.insert(text).second; });
  return sheet;
}

std::vector<Imported> import_sheets(const BoundRules& rules, Party& party,
                                    std::span<const ExternalSheet> sheets) {
  refuse_duplicate_names(sheets);
  const importer::Vocabulary vocabulary(rules);
  std::vector<Imported> imported;
  for (const ExternalSheet& sheet : sheets) {
    const std::optional<Index> known = find_key(party.characters, fold(sheet.name));
    if (!known && party.characters.size() == limits::characters) {
      throw Error(Fault::usage,
                  fmt::format("a party can have at most {} characters", limits::characters));
    }
    Imported entry{.who = known.value_or(size_of(party.characters)),
                   .refreshed = known.has_value()};
    const Character& character =
        known ? party.characters[*known]
              : party.characters.emplace_back(new_character(rules, sheet.name));
    const Character before = character;
    entry.remarks =
        importer::merge_sheet(rules, vocabulary, sheet, party, entry.who, entry.refreshed);
    if (known) {
      entry.changes = importer::differences(rules, before, character);
    }
    imported.push_back(std::move(entry));
  }
  return imported;
}

}  // namespace rest
