#include "support/outcome.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "rest/source.hpp"

namespace rest::test {
namespace {

using json::Value;
using Strings = std::vector<std::string>;

class UnknownName : public std::runtime_error {
 public:
  explicit UnknownName(std::string_view name)
      : std::runtime_error("neither the rules nor the party know '" + std::string(name) + "'") {}
};

/// The member with exactly this key.
std::optional<Value> member(Value object, std::string_view key) {
  const auto found = std::ranges::find(object, key, &Value::key);
  return found == object.end() ? std::nullopt : std::optional(*found);
}

/// What the member with this key contains; nothing if there is none.
std::vector<Value> elements(Value object, std::string_view key) {
  const auto list = member(object, key);
  return list ? std::vector(list->begin(), list->end()) : std::vector<Value>();
}

std::string text_at(Value object, std::string_view key, std::string_view otherwise = "") {
  const auto value = member(object, key);
  return std::string(value && !value->is(json::Kind::null) ? value->text() : otherwise);
}

/// An object's member, or the element of a list that has this id.
std::optional<Value> child(Value parent, std::string_view name) {
  const auto found = std::ranges::find_if(
      parent, [&](Value each) { return each.key().empty() && text_at(each, "id") == name; });
  return found == parent.end() ? member(parent, name) : *found;
}

/// The text under `key` in each object that has one.
Strings column(const std::vector<Value>& objects, std::string_view key) {
  Strings texts;
  for (const Value object : objects) {
    if (member(object, key)) {
      texts.push_back(text_at(object, key));
    }
  }
  return texts;
}

/// What stands before and after the first dot.
std::pair<std::string_view, std::string_view> cut(std::string_view path) {
  const std::size_t dot = path.find('.');
  return {path.substr(0, dot), dot == std::string_view::npos ? "" : path.substr(dot + 1)};
}

Strings texts_of(Value value) {
  if (const auto amount = member(value, "left") ? member(value, "left") : member(value, "count")) {
    return texts_of(*amount);
  }
  if (!value.is(json::Kind::object) && !value.is(json::Kind::array)) {
    return {std::string(value.text())};
  }
  Strings texts;
  for (const Value each : value) {
    // A condition is a name, or an object with an id.
    texts.push_back(value.is(json::Kind::object) ? std::string(each.key())
                                                 : text_at(each, "id", each.text()));
  }
  return texts;
}

std::string joined(const Strings& texts, std::string_view joint) {
  std::string list;
  for (const std::string& text : texts) {
    list.append(&text == texts.data() ? "" : joint).append(text);
  }
  return list;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

}  // namespace

Outcome::Outcome(const std::string& rules, std::string document)
    : document_(Source{"result", std::move(document)}) {
  read_declarations(rules);
}

void Outcome::read_declarations(const std::string& rules) {
  const std::string path = rules.ends_with(".json") ? rules : "rules/" + rules + ".json";
  const json::Document file(rules.starts_with('{')
                                ? Source{"house.json", rules}
                                : read_source(std::filesystem::path(REST_SOURCE_DIR) / path));
  if (rules != "base") {
    read_declarations(text_at(file.root(), "extends", "base"));
  }
  std::vector<Value> sections(file.root().begin(), file.root().end());
  if (const auto parts = file.root().find("parts")) {
    for (const Value part : *parts) {
      sections.insert(sections.end(), part.begin(), part.end());
    }
  }
  for (const Value section : sections) {
    for (const Value entry : section) {
      const std::string name = std::string(section.key()).append(".").append(entry.key());
      if (entry.is(json::Kind::null)) {
        declared_.erase(name);
      } else {
        declared_.insert(name);
      }
    }
  }
}

void Outcome::require_declared(std::string_view section, std::string_view id) const {
  if (!declared_.contains(std::string(section).append(".").append(id))) {
    throw UnknownName(id);
  }
}

Value Outcome::party() const { return member(document_.root(), "party").value(); }

std::optional<Value> Outcome::character(std::string_view name) const {
  for (const Value sheet : elements(party(), "characters")) {
    if (text_at(sheet, "name") == name) {
      return sheet;
    }
  }
  return std::nullopt;
}

std::vector<Value> Outcome::events(std::string_view type) const {
  std::vector<Value> found = elements(document_.root(), "events");
  std::erase_if(found, [&](Value event) { return text_at(event, "type") != type; });
  return found;
}

bool Outcome::has_dice() const { return !events("roll").empty() || !events("check").empty(); }

std::string Outcome::texts() const {
  return joined(column(elements(document_.root(), "events"), "text"), "\n") + "\n";
}

std::optional<std::string> Outcome::check(std::string_view claim) const try {
  const std::size_t mark = claim.find_first_of("=+~");
  if (mark == std::string_view::npos) {
    return "a claim needs =, + or ~";
  }
  const std::string_view subject = claim.substr(0, mark);
  const std::string_view wanted = claim.substr(mark + 1);
  if (claim[mark] == '=') {
    const std::string seen = joined(read(subject), ",");
    return seen == wanted ? std::nullopt : std::optional("it is '" + seen + "'");
  }
  if (holds(subject, wanted) != (claim[mark] == '+')) {
    return claim[mark] == '+' ? "it is not held" : "it is held";
  }
  return std::nullopt;
} catch (const UnknownName& unknown) {
  return unknown.what();
}

bool Outcome::holds(std::string_view who, std::string_view condition) const {
  if (std::ranges::count(read_party(std::string(who) + ".conditions"), condition) > 0) {
    return true;
  }
  require_declared("conditions", condition);
  return false;
}

Outcome::List Outcome::read(std::string_view path) const {
  const auto [first, rest] = cut(path);
  if (const auto list = read_events(path)) {
    return *list;
  }
  if (first == "totals") {
    return read_step("check", rest, "total");
  }
  if (first == "noted") {
    return read_step("note", rest, "who");
  }
  if (first == "recharged") {
    List full = read_party(std::string(rest) + ".resources");
    std::erase_if(full, [sheet = std::string(rest), this](const std::string& id) {
      const std::string pool = sheet + ".resources." + id;
      return read_party(pool) != read_party(pool + ".max");
    });
    return full;
  }
  return path == "names" ? column(elements(party(), "characters"), "name") : read_party(path);
}

std::optional<Outcome::List> Outcome::read_events(std::string_view name) const {
  const auto gather = [&](std::string_view type, auto texts_in) {
    List all;
    for (const Value event : events(type)) {
      std::ranges::copy(texts_in(event), std::back_inserter(all));
    }
    return all;
  };
  if (is_one_of(name, {"checkers", "totals", "dcs"})) {
    return column(events("check"), name == "checkers" ? "who" : name.substr(0, name.size() - 1));
  }
  if (name == "sides") {
    return gather("roll", [](Value roll) { return column(elements(roll, "dice"), "sides"); });
  }
  if (name == "encounters") {
    return gather("encounter", [](Value event) { return List{text_at(event, "hour", "?")}; });
  }
  if (name == "surprised") {
    return gather("encounter", [](Value event) { return texts_of(*member(event, "surprised")); });
  }
  if (name == "skipped") {
    return gather("skip", [](Value skip) {
      return List{text_at(skip, "who") + ":" + text_at(skip, "step")};
    });
  }
  if (name == "rota") {
    return gather("rota", [](Value rota) {
      List ends;
      for (const Value shift : elements(rota, "shifts")) {
        ends.push_back(text_at(shift, "who") + "@" + text_at(shift, "to_minute"));
      }
      return ends;
    });
  }
  return std::nullopt;
}

Outcome::List Outcome::read_step(std::string_view type, std::string_view step,
                                 std::string_view key) const {
  if (!declared_.contains("activities." + std::string(step))) {
    require_declared("steps", step);
  }
  std::vector<Value> found = events(type);
  std::erase_if(found, [&](Value event) { return text_at(event, "step") != step; });
  return column(found, key);
}

Outcome::List Outcome::read_party(std::string_view path) const {
  const auto sheet = character(cut(path).first);
  Value value = sheet.value_or(party());
  std::string_view parent = sheet ? "character" : "party";
  for (path = sheet ? cut(path).second : path; !path.empty(); path = cut(path).second) {
    const auto next = child(value, cut(path).first);
    if (!next) {
      return read_omitted(parent, path);
    }
    parent = is_one_of(parent, {"stock", "gear"}) ? "item" : next->key();
    value = *next;
  }
  return texts_of(value);
}

/// `parent` is "party", "character", "item", or else the key of the object that lacks the path.
Outcome::List Outcome::read_omitted(std::string_view parent, std::string_view path) const {
  const auto [key, rest] = cut(path);
  if (parent == "character" && is_one_of(key, {"gear", "ability_damage", "conditions"})) {
    return rest.empty() ? List() : read_omitted(key, rest);
  }
  const bool built_in =
      (parent == "party" && path == "day") || (parent == "character" && path == "temp_hp") ||
      (parent == "item" && is_one_of(path, {"notches", "improved"})) ||
      (parent == "ability_damage" && is_one_of(path, {"str", "dex", "con", "int", "wis", "cha"}));
  if (built_in) {
    return {"0"};
  }
  if (!is_one_of(parent, {"character", "stock", "gear"})) {
    throw UnknownName(key);
  }
  require_declared(parent == "character" ? "tracks" : "items", path);
  return {"0"};
}

}  // namespace rest::test
