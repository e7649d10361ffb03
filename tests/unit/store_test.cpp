#include "rest/store.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <rapidcheck.h>

#include "store/fields.hpp"
#include "store/record.hpp"
#include "support/catch.hpp"
#include "support/party_on_disk.hpp"

namespace rest {
namespace {

using store::Contents;
using test::error_of;
using test::PartyOnDisk;
using States = PartyOnDisk::States;
using Origin = HistoryStep::Origin;

/// The states that the history should hold, kept in the plainest way.
class HistoryModel {
 public:
  explicit HistoryModel(const Contents& first) : file(first), steps_{{first, 0}} {}

  Contents file;

  void save(const Contents& contents) {
    notice();
    add(contents);
    file = contents;
  }
  /// These give false, and change nothing, where the store must refuse.
  bool undo(std::size_t count) {
    HistoryModel next = noticed();
    const std::vector<std::size_t> path = next.path_to(next.current_);
    return count < path.size() && go(next, path[path.size() - 1 - count]);
  }
  bool redo(std::size_t count) {
    HistoryModel next = noticed();
    const std::vector<std::size_t> path = next.path_to(next.steps_.size() - 1);
    const std::size_t target = next.path_to(next.current_).size() - 1 + count;
    return target < path.size() && go(next, path[target]);
  }

  [[nodiscard]] States states() const {
    States all;
    for (const Node& step : noticed().steps_) {
      all.push_back(step.party);
    }
    return all;
  }
  [[nodiscard]] bool undone(std::size_t number) const {
    const HistoryModel now = noticed();
    return std::ranges::count(now.path_to(now.current_), number) == 0;
  }

 private:
  struct Node {
    Contents party;
    std::size_t parent = 0;
  };

  void add(const Contents& contents) {
    steps_.push_back({contents, current_});
    current_ = steps_.size() - 1;
  }
  void notice() {
    if (file != steps_[current_].party) {
      add(file);
    }
  }
  [[nodiscard]] HistoryModel noticed() const {
    HistoryModel next = *this;
    next.notice();
    return next;
  }
  [[nodiscard]] std::vector<std::size_t> path_to(std::size_t number) const {
    std::vector path{number};
    while (path.front() != 0) {
      path.insert(path.begin(), steps_[path.front()].parent);
    }
    return path;
  }
  bool go(const HistoryModel& next, std::size_t number) {
    *this = next;
    current_ = number;
    file = steps_[number].party;
    return true;
  }

  std::vector<Node> steps_;
  std::size_t current_ = 0;
};

void play_a_turn(PartyOnDisk& party, HistoryModel& model) {
  const std::string text = *rc::gen::element<std::string>("a", "b", "c\n", "", "\t\\n=\xff");
  const std::size_t count = *rc::gen::inRange<std::size_t>(1, 4);
  const auto worked = [](const auto& call) { return error_of(call) == "no error"; };
  const auto write = [&] { return model.file ? party.save(text) : party.store().create(text, {}); };
  switch (*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 7))) {
    case 0:
      write();
      model.save(text);
      break;
    case 1:
      party.put(model.file = *rc::gen::element<Contents>(text, std::nullopt));
      break;
    case 2:
    case 3:
      RC_ASSERT(worked([&] { party.store().undo(count); }) == model.undo(count));
      break;
    case 4:
      RC_ASSERT(worked([&] { party.store().redo(count); }) == model.redo(count));
      break;
    case 5: {
      const std::size_t number = *rc::gen::inRange<std::size_t>(0, model.states().size());
      party.store().restore(number, "restore");
      model.save(model.states()[number]);
      break;
    }
    default:
      const auto files = party.disk.files();
      const Receipt receipt = write();
      party.store().take_back(receipt);
      RC_ASSERT(party.disk.files() == files);
  }
}

std::vector<Origin> origins(PartyOnDisk& party) {
  std::vector<Origin> all;
  for (const StepLog::Entry& entry : party.store().log().entries) {
    all.push_back(entry.step.origin);
  }
  return all;
}

std::string with_crlf(std::string_view text) {
  std::string converted;
  for (const char byte : text) {
    converted.append(byte == '\n' ? "\r" : "") += byte;
  }
  return converted;
}

}  // namespace

TEST_CASE("undo restores any bytes, all the way back") {
  CHECK(rc::check([](std::vector<std::string> versions, const std::string& first) {
    versions.insert(versions.begin(), first);
    PartyOnDisk party(versions);
    RC_ASSERT(party.unwind() == States(versions.begin(), versions.end()));
  }));
}

TEST_CASE("no state is ever lost, whatever is done in whatever order") {
  const auto property = [] {
    PartyOnDisk party({"first", "second"});
    HistoryModel model("first");
    model.save("second");
    const int turns = *rc::gen::inRange(1, 40);
    for (int turn = 0; turn < turns; ++turn) {
      play_a_turn(party, model);
      RC_ASSERT(party.now() == model.file);
    }
    for (const auto& [step, undone] : party.store().log().entries) {
      RC_ASSERT(undone == model.undone(step.number));
    }
    RC_ASSERT(party.every_state() == model.states());
  };
  CHECK(rc::check(property));
}

TEST_CASE("what is done outside is a step, and is called what it is") {
  PartyOnDisk party({"a", "b"});
  party.put("edited");
  party.save("c");
  party.put("");
  party.save("d");
  party.put(std::nullopt);
  party.store().create("e", {});
  CHECK(origins(party) == std::vector{Origin::found, Origin::command, Origin::edited,
                                      Origin::command, Origin::emptied, Origin::command,
                                      Origin::deleted, Origin::command});
  CHECK(party.unwind() == States{"a", "b", "edited", "c", "", "d", std::nullopt, "e"});
}

TEST_CASE("going too far says how far there is to go") {
  PartyOnDisk party({"a", "b", "c"});
  const auto before = party.disk.files();
  CHECK(error_of([&] { party.store().undo(3); }) == "1: /party.json has only 2 steps to undo");
  CHECK(error_of([&] { party.store().redo(); }) == "1: /party.json has no step to redo");
  CHECK(error_of([&] { party.store().restore(3, ""); }) == "2: there is no step 3");
  CHECK(party.disk.files() == before);
}

TEST_CASE("a save costs the same however many came before") {
  PartyOnDisk party({"a"});
  const auto cost_after = [&](int saves) {
    for (int i = 0; i < saves; ++i) {
      party.disk.calls = party.disk.bytes_moved = 0;
      party.save("a");
    }
    return std::pair(party.disk.calls, party.disk.bytes_moved);
  };
  const auto early = cost_after(1'002);
  CHECK(cost_after(2'000) == early);
}

TEST_CASE("a change since the party was read is not overwritten, nor is a party by a new one") {
  PartyOnDisk party({"a", "b"});
  const Receipt receipt = party.save("c");
  party.put(GENERATE("edited", "b", "cc", ""));
  const auto before = party.disk.files();
  const std::string changed = "4: /party.json has changed since it was read";
  CHECK(error_of([&] { party.store().save("c", "d", {}); }).starts_with(changed));
  CHECK(error_of([&] { party.store().take_back(receipt); }).starts_with(changed));
  CHECK(error_of([&] { party.store().create("x", {}); }).starts_with("4: /party.json already"));
  CHECK(party.disk.files() == before);
}

TEST_CASE("a save is not taken back from under a later one") {
  PartyOnDisk party({"a"});
  const Receipt receipt = party.save("b");
  party.save("b");
  CHECK(error_of([&] { party.store().take_back(receipt); }).starts_with("4: "));
  CHECK(party.unwind() == States{"a", "b", "b"});
}

TEST_CASE("line ends converted in both files are no step") {
  PartyOnDisk party({"a\n", "b\n", "c\n"});
  party.put("c\r\n");
  party.put_history(with_crlf(party.history()));
  party.save("d\r\n");
  CHECK(party.store().log().damaged == 0);
  CHECK(party.unwind() == States{"a\n", "b\n", "c\r\n", "d\r\n"});
}

TEST_CASE("damage to any byte of the history is named, and blocks no save") {
  const std::string intact = PartyOnDisk({"a", "b", "c"}).history();
  for (std::size_t at = 0; at < intact.size(); ++at) {
    CAPTURE(at);
    PartyOnDisk party({"c"});
    party.put_history(std::string(intact).replace(at, 1, "#"));
    party.save("d");
    party.store().undo();
    CHECK(party.now() == "c");
    Store store = party.store();
    const std::string error = error_of([&] { store.undo(2); });
    if (error == "no error") {
      CHECK(party.now() == "a");
    } else {
      CHECK(error.starts_with("1: the history of /party.json is damaged"));
      CHECK(party.now() == "c");
    }
  }
}

TEST_CASE("a history that is cut short anywhere gives back what is left of it") {
  const std::string intact = PartyOnDisk({"a", "b", "c"}).history();
  for (std::size_t size = 0; size < intact.size(); ++size) {
    CAPTURE(size);
    PartyOnDisk party({"c"});
    party.put_history(intact.substr(0, size));
    party.save("d");
    const auto lines = std::ranges::count(intact.substr(0, size + 1), '\n');
    States left = States{"a", "b"};
    left.resize(std::min(left.size(), static_cast<std::size_t>(lines)));
    left.insert(left.end(), {"c", "d"});
    CHECK(party.unwind() == left);
  }
}

TEST_CASE("an undo that passes over damage says so") {
  PartyOnDisk party({"a", "b", "c"});
  std::string history = party.history();
  party.put_history(history.replace(history.rfind("party=c"), 1, "#"));
  Store store = party.store();
  store.undo();
  CHECK(party.now() == "b");
  REQUIRE(store.warnings().size() == 1);
  CHECK(store.warnings().front().starts_with("the history of /party.json is damaged: 1 of"));
}

TEST_CASE("kinds of line and members from a later release are passed over and kept") {
  PartyOnDisk party({"b"});
  const std::string later =
      store::join_fields({"rest-history-2", "step", "number=0", "mood=grim", "party=a"}) + "\n" +
      store::join_fields({"rest-history-2", "song", "number=7", "party=x"}) + "\n";
  party.put_history(later);
  party.save("c");
  CHECK(party.store().log().damaged == 0);
  CHECK(party.history().starts_with(later));
  CHECK(party.unwind() == States{"a", "b", "c"});
}

TEST_CASE("a step is found by its number, with its report") {
  PartyOnDisk party({"a", "b", "c"});
  party.store().undo();
  CHECK(party.store().find(1).note.report == "now b");
  CHECK(party.store().find(2).note.report == "now c");
  CHECK(party.store().current().value().note.command == "to b");
}

TEST_CASE("fingerprints are FNV-1a") {
  CHECK(store::fingerprint("") == "cbf29ce484222325");
  CHECK(store::fingerprint("foobar") == "85944171f73967e8");
}

TEST_CASE("a save after the highest number that a history can hold is still undone") {
  constexpr std::size_t highest = std::numeric_limits<std::size_t>::max();
  PartyOnDisk party({"b"});
  party.put_history(store::encode({.step = {.number = highest}, .newest = highest, .party = "b"}) +
                    "\n");
  party.save("c");
  CHECK(party.unwind() == States{"b", "c"});
}

TEST_CASE("format 1 opens whole, with its hand edits, new parties and damage") {
  using test::format_1_line;
  PartyOnDisk party({"g"});
  const std::string old = format_1_line(1, "a", "b") + format_1_line(2, "b", "c") +
                          format_1_line(3, "edited", "d") + format_1_line(0, "", "e") +
                          "rubbish\n" + format_1_line(1, "e", "f") + format_1_line(2, "f", "g");
  party.put_history(old);
  CHECK(party.store().log().entries.size() == 8);
  CHECK(party.store().find(2).note.report == "now c");
  CHECK(error_of([&] {
          party.store().restore(2, "");
        }).starts_with("1: the party of step 2 was changed by hand"));
  CHECK(party.history() == old);

  party.save("h");
  CHECK(party.store().log().damaged == 1);
  CHECK(party.store().find(2).note.report == "now c");
  CHECK(party.unwind() == States{"a", "b", "edited", "e", "f", "g", "h"});
  party.store().redo(6);
  CHECK(party.now() == "h");
}

TEST_CASE("format 1 opens with converted line ends, and with a save that was cut short") {
  const std::string old =
      test::format_1_line(1, "a\n", "b\n") + test::format_1_line(2, "b\n", "c\n");
  PartyOnDisk converted({"c\r\n"});
  converted.put_history(with_crlf(old));
  CHECK(converted.unwind() == States{"a\n", "b\n", "c\r\n"});

  const bool replaced = GENERATE(false, true);
  PartyOnDisk cut({replaced ? "c\n" : "b\n"});
  cut.put_history(old.substr(0, old.size() - 1));
  CHECK(cut.unwind() == (replaced ? States{"a\n", "b\n", "c\n"} : States{"a\n", "b\n"}));
}

TEST_CASE("a save that release 1.0 adds to a newer history is a step too") {
  PartyOnDisk party({"a", "b"});
  party.put_history(party.history() + test::format_1_line(1, "b", "c"));
  party.put("c");
  CHECK(party.unwind() == States{"a", "b", "c"});
}

}  // namespace rest
