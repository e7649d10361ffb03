#include "rest/party_file.hpp"

#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "party/party_json.hpp"
#include "party/reader.hpp"
#include "party/writer.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

/// The value itself or, in a result document, its "party".
json::Value party_in(json::Value value) {
  if (value.find("characters")) {
    return value;
  }
  const auto inner = value.find("party");
  return inner && inner->is(json::Kind::object) ? *inner : value;
}

PartyJson parse_party(Source source) {
  const auto document = std::make_shared<const json::Document>(std::move(source));
  return {document, document->root()};
}

}  // namespace

PartyJson::PartyJson(std::shared_ptr<const json::Document> owner, json::Value value)
    : document(std::move(owner)), outer(value), party(party_in(value)) {
  check_party_outline(party);
}

PartyFile::PartyFile(Source source) : PartyFile(parse_party(std::move(source))) {}

PartyFile::PartyFile(PartyJson json) : json_(std::make_shared<const PartyJson>(std::move(json))) {}

const Source& PartyFile::source() const { return *json_->document->source(); }

PartyFile PartyFile::blank(std::string_view rules) {
  constexpr std::string_view layout = R"({{
  "format": {},
  "rules": {},
  "day": 0,
  "characters": []
}}
)";
  return PartyFile(
      Source{"the new party", fmt::format(layout, format_version, json::string(rules))});
}

std::optional<PartyFile::RulesName> PartyFile::rules_name() const {
  const auto name = json_->party.find("rules");
  return name && name->is(json::Kind::string)
             ? std::optional(RulesName{name->text(), name->where()})
             : std::nullopt;
}

std::filesystem::path PartyFile::rules_folder(const std::filesystem::path& path) const {
  std::error_code ignored;
  const bool named = !path.empty() && path != "-";
  const bool in_file = named && is_regular_file(path, ignored);
  const auto recorded =
      json_->outer.find("characters") ? std::nullopt : json_->outer.find("rulesfolder");
  // A saved result may have moved, together with its rules.
  if (recorded && recorded->is(json::Kind::string) &&
      (!in_file || std::filesystem::exists(recorded->text(), ignored))) {
    return recorded->text();
  }
  if (in_file) {
    const std::filesystem::path real = canonical(path, ignored);
    return (real == absolute(path, ignored).lexically_normal() ? path : real).parent_path();
  }
  // A pipe with a name, as from a shell's <(...), is in no folder that could hold rules.
  return named && exists(path, ignored) ? "" : path.parent_path();
}

Party PartyFile::read(const Rules& rules) const {
  Party party = read_party(json_->party, rules);
  party.source = json_->document->source();
  return party;
}

std::string PartyFile::party_json(const Rules& rules, const Party& before,
                                  const Party& after) const {
  return write_party(json_->party, rules, before, after);
}

std::string PartyFile::with_party(std::string_view json) const {
  return std::string(source().text)
      .replace(json_->party.node().begin, json_->party.bytes().size(), json);
}

Character new_character(const Rules& rules, std::string_view name) {
  return {.id = Id(name),
          .tracks = std::vector<int>(rules.tracks.size()),
          .lists = std::vector<std::vector<std::string>>(rules.lists.size())};
}

std::optional<std::string> name_problem(const Id& name) {
  if (trim(name.text).empty()) {
    return "a character's name cannot be blank";
  }
  if (name.key == "all" || name.key == "party" || name.key == "stock" || name.key == "setting") {
    return fmt::format(
        "no character can be called {}, since words use all:, party:, stock: and setting:",
        quote(name.text));
  }
  return std::nullopt;
}

}  // namespace rest
