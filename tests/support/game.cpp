#include "support/game.hpp"

#include <iomanip>
#include <map>
#include <sstream>

#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "rest/report.hpp"
#include "rest/request.hpp"
#include "rules/bound_rules.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"

namespace rest::test {
namespace {

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  std::istringstream stream{std::string(text)};
  for (std::string word; stream >> std::quoted(word, '\'');) {
    words.push_back(word);
  }
  return words;
}

/// Every flag takes a value, so a switch is written `--wards yes`.
Call call_of(const Row& row) {
  const std::vector<std::string> words = words_in(row.line);
  Call call{.procedure = words.at(0)};
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (!word.starts_with("--")) {
      call.words.push_back(word);
      continue;
    }
    const std::string& value = words.at(++index);
    if (word == "--days") {
      call.days = value;
    } else if (word == "--except") {
      call.except = value;
    } else if (word == "--only") {
      call.only = value;
    } else if (word == "--encounter") {
      call.encounters.push_back(value);
    } else {
      call.inputs.emplace_back(word.substr(2), value);
    }
  }
  if (!row.rolls.empty()) {
    call.rolls = row.rolls;
  }
  return call;
}

std::string result_document(const std::string& rules_name, const std::string& party_json,
                            const Call& call) {
  const auto rules = rules_name.starts_with('{') ? compile_rules({"house.json", rules_name})
                                                 : load_rules(rules_name, REST_SOURCE_DIR);
  const PartyFile file(Source{"party.json", party_json});
  const auto party = file.read(rules);
  const auto result = resolve(prepare(rules, party, read_request(rules, party, call)));
  std::string document;
  append_json_report(document, result, file.party_json(rules, party, result.after));
  return document;
}

}  // namespace

Game::Game(std::string_view rules, std::initializer_list<std::string> characters,
           std::string_view stock)
    : rules_(rules), party_(R"({"stock": )" + std::string(stock) + R"(, "characters": [)") {
  for (const std::string& character : characters) {
    party_ += character + ",";
  }
  party_.back() = ']';
  party_ += '}';
}

void Game::play(std::initializer_list<Row> rows) const {
  for (const Row& row : rows) {
    const std::string found = mismatches(row);
    INFO(rules_ << ": rest " << row.line << " --rolls '" << row.rolls << "'\n" << found);
    CHECK(found.empty());
  }
}

void Game::refuses(std::initializer_list<std::string_view> lines) const {
  for (const std::string_view line : lines) {
    play({{line, "", "exit=1"}});
  }
}

void Game::rejects(std::initializer_list<std::string_view> lines) const {
  for (const std::string_view line : lines) {
    play({{line, "", "exit=2"}});
  }
}

std::string Game::mismatches(const Row& row) const {
  std::string document;
  try {
    document = result_document(rules_, party_, call_of(row));
  } catch (const Error& error) {
    const std::string exit = "exit=" + std::to_string(static_cast<int>(error.fault()));
    const std::string message = error.what();
    const bool foreseen = row.expect == exit && message.find(row.says) != std::string::npos;
    return foreseen ? "" : exit + ": " + message + "\n";
  }
  const Outcome outcome(rules_, document);
  std::string found;
  if (row.rolls.empty() && outcome.has_dice()) {
    found += "dice were rolled\n";
  }
  if (outcome.texts().find(row.says) == std::string::npos) {
    found += "no event says '" + std::string(row.says) + "':\n" + outcome.texts();
  }
  for (const std::string& claim : words_in(row.expect)) {
    if (const auto problem = outcome.check(claim)) {
      found += claim + ": " + *problem + "\n";
    }
  }
  return found;
}

std::string hero(std::string_view name, const std::vector<std::string_view>& changes) {
  std::map<std::string, std::string> sheet{
      {"level", "5"},
      {"hp", "10"},
      {"max_hp", "40"},
      {"hit_dice", R"("5d8")"},
      {"abilities", R"({"str": 10, "dex": 10, "con": 14, "int": 10, "wis": 10, "cha": 10})"}};
  for (const std::string_view change : changes) {
    const json::Document document(Source{"hero", std::string(change)});
    for (const json::Value member : document.root()) {
      sheet[std::string(member.key())] = member.bytes();
    }
  }
  std::string text = R"({"name": ")" + std::string(name) + '"';
  for (const auto& [key, value] : sheet) {
    if (value != "null") {
      text.append(", \"").append(key).append("\": ").append(value);
    }
  }
  return text + '}';
}

}  // namespace rest::test
