// One target for each reader; REST_FUZZ_TARGET picks it. A reader may throw `Error`. Any other
// exception is a finding, and so is an `Error` over what `rest` wrote itself.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "rest/app.hpp"
#include "rest/batch.hpp"
#include "rest/engine.hpp"
#include "rest/error.hpp"
#include "rest/import.hpp"
#include "rest/party_file.hpp"
#include "rest/report.hpp"
#include "rest/store.hpp"
#include "rules/bound_rules.hpp"
#include "store/fields.hpp"
#include "store/party_writer.hpp"
#include "support/memory_disk.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::fuzz {
namespace {

/// More days only take longer.
constexpr int most_days = 20;
constexpr std::string_view examples = REST_SOURCE_DIR "/examples/";

void expect(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::logic_error(otherwise);
  }
}

void expect_printable(std::string_view text) {
  const auto is_control = [](char c) { return (c >= 0 && c < ' ' && c != '\n') || c == '\x7f'; };
  expect(is_utf8(text) && std::ranges::none_of(text, is_control),
         "not safe to print: " + printable(text));
}

void may_refuse(const auto& step) {
  try {
    step();
  } catch (const Error& error) {
    expect_printable(error.what());
  }
}

auto must_succeed(const auto& step) {
  try {
    return step();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

json::Document expect_json(const std::string& text) {
  return must_succeed([&] { return json::Document(Source{"output", text}); });
}

struct Campaign {
  Rules rules;
  PartyFile file;
};

const Campaign& example(std::string_view system) {
  static const auto all = [] {
    std::map<std::string_view, Campaign> campaigns;
    for (const std::string_view name : shipped_systems()) {
      PartyFile file(read_source(std::string(examples).append(name).append(".json")));
      campaigns.emplace(name, Campaign{load_rules(name), std::move(file)});
    }
    return campaigns;
  }();
  const auto found = all.find(system);
  return found != all.end() ? found->second : all.at("mental-drain");
}

/// Whether the input could make `rest` open a file, or do long work that it has a right to do.
bool out_of_bounds(json::Value root) {
  const auto is_path = [](std::optional<json::Value> name) {
    return name && (name->text().find('/') != std::string_view::npos || trim(name->text()) == "-");
  };
  const auto days = root.find("days");
  const auto party = root.find("party");
  return is_path(root.find("extends")) || is_path(root.find("rules")) ||
         (days && parse_whole(days->text()) > most_days) || (party && out_of_bounds(*party));
}

bool out_of_bounds(std::string_view text) try {
  return out_of_bounds(json::Document(Source{"input", std::string(text)}).root());
} catch (const Error&) {
  return false;
}

/// Writes the party, which must read again with the same status.
std::string expect_saved(const BoundRules& rules, const PartyFile& file, const Party& before,
                         const Party& after) {
  std::string json = file.party_json(rules, before, after);
  const PartyFile saved(*expect_json(file.with_party(json)).source());
  const Party again = must_succeed([&] { return saved.read(rules); });
  const auto status = [&](Party party) {
    // A rest lists what it looked for and did not find, and the file rightly does not.
    std::erase_if(party.stock, [](const Item& item) { return item.count == 0; });
    return text_status(rules, party);
  };
  expect(status(again) == status(after),
         "writing changed\n" + status(after) + "into\n" + status(again));
  return json;
}

void play(const BoundRules& rules, const PartyFile& file, Call call) {
  call.seed = call.seed || call.rolls || call.dice ? call.seed : "1";
  const Party party = file.read(rules);
  Request request = read_request(rules, party, call);
  if (request.days > most_days) {
    return;
  }
  const Result result = resolve(prepare(rules, party, std::move(request)));
  const std::string json = expect_saved(rules, file, party, result.after);
  std::string report;
  append_json_report(report, result, json);
  expect_json(report);
  expect_printable(text_report(result));
  expect_printable(text_status(rules, result.after));
  expect_json(json_status(rules, result.after, json));
}

/// One of the list, settled by the input so that a finding can be run again.
const auto& one_of(const auto& list, std::string_view input) {
  return list[mix(0, input) % list.size()];
}

void fuzz_party(const std::string& input) {
  const PartyFile file(Source{"party.json", input});
  const auto name = file.rules_name();
  const BoundRules& rules = example(name ? name->text : "").rules;
  play(rules, file, {.procedure = std::string(one_of(rules.procedures, input).id.text)});
}

void fuzz_rules(const std::string& input) {
  if (out_of_bounds(input)) {
    return;
  }
  const Rules rules = compile_rules({"rules.json", input});
  const auto systems = shipped_systems();
  const auto system = std::ranges::find(
      systems, rules->title, [](std::string_view name) { return example(name).rules->title; });
  const PartyFile& file = example(system == systems.end() ? "" : *system).file;
  for (const Procedure& procedure : rules->procedures) {
    Call call{.procedure = std::string(procedure.id.text)};
    if (!rules->activities.empty() && procedure.offers(one_of(rules->activities, input))) {
      call.words = {"all:" + std::string(one_of(rules->activities, input).id.text)};
    }
    may_refuse([&] { play(rules, file, call); });
  }
}

void fuzz_formula(const std::string& input) {
  const std::string formula = json::string(input);
  const std::string sentence = json::string("It is {" + input + "}.");
  const std::string text = R"({"extends": "mental-drain", "steps": {"sleep": {"do": [{"note": )" +
                           sentence + R"(}, {"raise": "drain", "by": )" + formula +
                           R"(}, {"set": "hp", "to": )" + formula + "}]}}}";
  play(compile_rules({"rules.json", text}), example("mental-drain").file, {.procedure = "long"});
}

void set_flag(Call& call, const std::string& name, const std::string& value) {
  const std::map<std::string_view, std::optional<std::string>*> own{
      {"days", &call.days}, {"only", &call.only},   {"except", &call.except},
      {"seed", &call.seed}, {"rolls", &call.rolls}, {"dice", &call.dice}};
  if (own.contains(name)) {
    *own.at(name) = value;
  } else if (name == "encounter") {
    call.encounters.push_back(value);
  } else {
    call.inputs.emplace_back(name, value);
  }
}

/// The input is a system, a procedure or "edit", and then words and `--flag value`.
void fuzz_words(const std::string& input) {
  const std::vector<std::string> words = split_words(input);
  if (words.size() < 2) {
    return;
  }
  Call call{.procedure = words[1] == "edit" ? "" : words[1]};
  for (std::size_t at = 2; at < words.size(); ++at) {
    if (words[at].starts_with("--") && at + 1 < words.size()) {
      set_flag(call, words[at].substr(2), words[at + 1]);
      ++at;
    } else {
      call.words.push_back(words[at]);
    }
  }
  const Campaign& campaign = example(words[0]);
  play(campaign.rules, campaign.file, call);
}

void fuzz_batch(const std::string& input) {
  if (std::ranges::any_of(split(input, '\n'), [](auto line) { return out_of_bounds(line); })) {
    return;
  }
  std::string_view unread = input;
  std::string answers;
  const auto read = [&](std::span<char> buffer) {
    const std::size_t count = unread.copy(buffer.data(), buffer.size());
    unread.remove_prefix(count);
    return count;
  };
  const auto write = [&](std::string_view more, std::size_t /*line*/) { answers += more; };
  const BatchOptions options{.party = std::string(examples) + "party.json", .threads = 1};
  static_cast<void>(must_succeed([&] { return answer_batch({read, write}, options); }));
  for (const std::string_view answer : split(answers, '\n')) {
    if (!answer.empty()) {
      const json::Document document = expect_json(std::string(answer));
      // A batch answers any other exception with the code of a failed write, and here none writes.
      const auto error = document.root().find("error");
      expect(!error || error->find("code")->text() != "4", std::string(answer));
    }
  }
}

/// A line that ends in a tab is given its checksum, which no fuzzer would hit on.
void fuzz_history(const std::string& input) {
  std::string history;
  for (const char byte : input) {
    if (byte == '\n' && history.ends_with('\t')) {
      history += store::fingerprint(history.substr(history.rfind('\n') + 1));
    }
    history += byte;
  }
  static const Source party = read_source(REST_SOURCE_DIR "/tests/fixtures/format-1/party.json");
  test::MemoryDisk disk;
  disk.put("/party.json", party.text);
  disk.put("/party.json.history", history);
  Store store = store::PartyWriter::open_store("party.json", disk);
  may_refuse([&] { expect_printable(read_journal(store, {}, {})); });
  may_refuse(
      [&] { expect_printable(read_journal(store, {}, {.range = StepRange(), .verbose = true})); });
  may_refuse([&] { store.undo(2); });
  may_refuse([&] { store.redo(); });
  may_refuse([&] { store.restore(0, "rest redo --step 0"); });
  const std::string before = store.read().text;
  must_succeed([&] {
    store.save(before, before + " ", {.command = "rest edit"});
    store.undo();
  });
  expect(store.read().text == before, "undo did not bring the party back");
}

void fuzz_import(const std::string& input) {
  const std::vector actors{read_external_sheet({"actor.json", input})};
  const auto& [rules, file] = example(one_of(shipped_systems(), input));
  const Party before = file.read(rules);
  Party after = before;
  // The second time refreshes the character that the first added.
  for (int time = 0; time < 2; ++time) {
    for (const Imported& imported : import_sheets(rules, after, actors)) {
      std::ranges::for_each(imported.remarks, expect_printable);
      std::ranges::for_each(imported.changes, expect_printable);
    }
    expect_saved(rules, file, before, after);
  }
}

auto chosen_target() {
  const std::map<std::string_view, void (*)(const std::string&)> targets{
      {"party", fuzz_party}, {"rules", fuzz_rules},     {"formula", fuzz_formula},
      {"words", fuzz_words}, {"history", fuzz_history}, {"import", fuzz_import},
      {"batch", fuzz_batch}, {"beyond", fuzz_import}};
  const char* const name = std::getenv("REST_FUZZ_TARGET");
  expect(name != nullptr && targets.contains(name), "REST_FUZZ_TARGET names no target");
  return targets.at(name);
}

}  // namespace
}  // namespace rest::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto target = rest::fuzz::chosen_target();
  rest::fuzz::may_refuse([&] { target(std::string(data, data + size)); });
  return 0;
}
