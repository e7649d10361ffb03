#include "rest/party_file.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "model/fields.hpp"
#include "party/keys.hpp"
#include "party/party_json.hpp"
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

/// Checks the keys and the format, which can be done before the rules are known.
void check_party_outline(json::Value party) {
  if (!party.is(json::Kind::object)) {
    fail_at(party.where(), R"(a party is an object: { "characters": [ ... ] })");
  }
  bool has_characters = false;
  read_known(party, keys_of<Party>(), [&](const Key& key, json::Value value) {
    has_characters = has_characters || key.name == "characters";
    if (key.name == "format") {
      json::check_format(value, format_version);
    } else if (key.name == "rules" && trim(json::as_text(value)).empty()) {
      json::fail_kind(value, "a system's name or a rule file's path");
    }
  });
  if (!has_characters) {
    fail_at(party.where(),
            party.find("system") && party.find("items")
                ? "this is an exported actor, not a party; make one from it with rest import"
                : "this is not a party: it has no 'characters'");
  }
}

/// The path of the entry that holds a number: "gear.torch". `spell` gives a key of a sheet.
template <class Spell>
std::string entry_path(const Party& party, FieldRef ref, Spell spell) {
  const FieldSpec& spec = spec_of(ref.field);
  if (spec.is_of<Item>()) {
    return (ref.owner == the_party ? "stock" : spell("gear")) + "." +
           party.items_of(ref.owner)[ref.index].id.text;
  }
  if (spec.is_of<HitDice>()) {
    return spell("hit_dice") + ".d" + std::to_string(ref.index);
  }
  const Character& sheet = party.characters[ref.owner];
  if (spec.is_of<Resource>()) {
    return spell("resources") + "." + sheet.resources[ref.index].id.text;
  }
  return spec.is_of<Skill>() ? spell("skills") + "." + sheet.skills[ref.index].id.text
                             : spell("conditions") + "." + sheet.conditions[ref.index].id.text;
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

std::string PartyFile::with_party(std::string_view json) const {
  return std::string(source().text)
      .replace(json_->party.node().begin, json_->party.bytes().size(), json);
}

Character new_character(const BoundRules& rules, std::string_view name) {
  return {.id = Id(name),
          .half_points = PerAbility<std::optional<int>>(rules.abilities.size()),
          .ability_damage = PerAbility<int>(rules.abilities.size()),
          .saves = PerAbility<std::optional<int>>(rules.abilities.size()),
          .tracks = std::vector<int>(rules.tracks.size()),
          .lists = std::vector<std::vector<std::string>>(rules.lists.size()),
          .word_tracks = std::vector<std::optional<int>>(rules.word_tracks.size())};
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

std::string field_name(const BoundRules& rules, const Party& party, FieldRef ref) {
  const FieldSpec& spec = spec_of(ref.field);
  const std::string_view name = spec.has(field_flag::named_by_rules)
                                    ? std::string_view(rules.track(ref.field, ref.index).id.text)
                                    : spec.name.text();
  const auto spell = [&](std::string_view key) {
    const std::vector<Id>& spellings = party.characters[ref.owner].spellings;
    const auto found = spellings.empty() ? spellings.end() : std::ranges::find(spellings, Id(key));
    return found == spellings.end() ? std::string(key) : found->text;
  };
  if (spec.is_of<Party>()) {
    return std::string(name);
  }
  if (spec.shape == Shape::abilities) {
    return spell(name).append(".").append(rules.abilities[ref.index].id.text);
  }
  if (spec.is_of<Character>()) {
    return spell(name);
  }
  std::string path = entry_path(party, ref, spell);
  return name.empty() || spec.shape == Shape::count ? path : path.append(".").append(name);
}

std::string field_json(Field field, int value) {
  const FieldSpec& spec = spec_of(field);
  if (spec.shape == Shape::flag) {
    return value != 0 ? "true" : "false";
  }
  if (spec.shape == Shape::die) {
    return fmt::format("\"d{}\"", value);
  }
  return spec.has(field_flag::halves) ? format_halves(value) : std::to_string(value);
}

}  // namespace rest
