#include "rest/store.hpp"

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include <rapidcheck.h>

#include "store/record.hpp"
#include "support/catch.hpp"
#include "support/memory_disk.hpp"

namespace rest {
namespace {

using test::error_of;
using test::MemoryDisk;
using Versions = std::vector<std::string>;

constexpr const char* party = "/party.json";
constexpr const char* history = "/party.json.history";

void save(MemoryDisk& disk, const std::string& bytes) {
  Store store(party, disk);
  store.save(store.read().text, bytes, {.command = "to " + bytes, .report = "now " + bytes});
}

void undo(MemoryDisk& disk) { Store(party, disk).undo(); }

void save_all(MemoryDisk& disk, const Versions& versions) {
  disk.put(party, versions.front());
  for (std::size_t i = 1; i < versions.size(); ++i) {
    save(disk, versions[i]);
  }
}

/// Every version of the party that undoing reaches, oldest first. Checks the log on the way.
Versions unwind(MemoryDisk& disk) {
  Versions versions{disk.files().at(party)};
  const SaveLog log = Store(party, disk).log();
  CHECK(log.damaged == 0);
  for (std::size_t number = log.saves.size(); number > 0; --number) {
    CHECK(log.saves[number - 1].number == number);
    CHECK(log.saves[number - 1].note.command == "to " + versions.front());
    undo(disk);
    versions.insert(versions.begin(), disk.files().at(party));
  }
  CHECK(error_of([&] { undo(disk); }) == "1: /party.json has no save to undo");
  return versions;
}

struct Scenario {
  Versions before;
  Versions after;
  std::function<void(MemoryDisk&)> act;
};

Scenario scenario(int which) {
  const auto save_c = [](MemoryDisk& disk) { save(disk, "c"); };
  return std::vector<Scenario>{{{"a"}, {"a", "c"}, save_c},
                               {{"a", "b"}, {"a", "b", "c"}, save_c},
                               {{"c", "b"}, {"c", "b", "c"}, save_c},
                               {{"a", "b"}, {"a"}, undo},
                               {{"a", "b", "a"}, {"a", "b"}, undo}}
      .at(static_cast<std::size_t>(which));
}

/// Runs the scenario with each call failing in turn. `check` is told whether it seemed to succeed.
void fail_each_call(const Scenario& played, bool stops,
                    const std::function<void(MemoryDisk&, bool)>& check) {
  for (std::size_t call = 0, calls = 1; call <= calls; ++call) {
    CAPTURE(played.before, played.after, call);
    MemoryDisk disk;
    save_all(disk, played.before);
    disk.calls = 0;
    disk.failing_call = call;
    disk.stops = stops;
    const bool succeeded = error_of([&] { played.act(disk); }) == "no error";
    calls = disk.calls;
    disk.failing_call.reset();
    check(disk, succeeded);
  }
}

}  // namespace

TEST_CASE("undo restores any bytes, all the way back") {
  CHECK(rc::check([](Versions versions, const std::string& first) {
    versions.insert(versions.begin(), first);
    MemoryDisk disk;
    save_all(disk, versions);
    RC_ASSERT(unwind(disk) == versions);
  }));
}

TEST_CASE("a call that fails changes nothing, whichever call of the disk it is") {
  const Scenario played = scenario(GENERATE(range(0, 5)));
  fail_each_call(played, false, [&](MemoryDisk& disk, bool succeeded) {
    CHECK_FALSE(disk.files().contains("/.party.json.saving"));
    if (!succeeded) {
      CHECK(disk.files().size() == (played.before.size() > 1 ? 2 : 1));
    }
    CHECK(unwind(disk) == (succeeded ? played.after : played.before));
  });
}

TEST_CASE("a kill or a power cut at any call leaves the old or the new, and the log agrees") {
  const Scenario played = scenario(GENERATE(range(0, 5)));
  const bool lose_names = GENERATE(false, true);
  const bool lose_bytes = GENERATE(false, true);
  const bool save_again = GENERATE(false, true);
  fail_each_call(played, true, [&](MemoryDisk& disk, bool /*succeeded*/) {
    if (lose_names) {
      disk.lose_unsynced_names();
    }
    if (lose_bytes) {
      disk.lose_unsynced_bytes();
    }
    Versions expected =
        disk.files().at(party) == played.after.back() ? played.after : played.before;
    if (save_again) {
      save(disk, expected.emplace_back("z"));
    }
    CHECK(unwind(disk) == expected);
    CHECK_FALSE(disk.files().contains("/.party.json.saving"));
  });
}

TEST_CASE("a save that has returned survives a power cut") {
  MemoryDisk disk;
  save_all(disk, {"a", "b", "c"});
  disk.lose_unsynced_names();
  disk.lose_unsynced_bytes();
  CHECK(unwind(disk) == Versions{"a", "b", "c"});
}

TEST_CASE("a save costs the same however many came before") {
  MemoryDisk disk;
  disk.put(party, "a");
  const auto cost_after = [&](int saves) {
    for (int i = 0; i < saves; ++i) {
      disk.calls = disk.bytes_moved = 0;
      save(disk, "a");
    }
    return std::pair(disk.calls, disk.bytes_moved);
  };
  const auto early = cost_after(1'001);
  CHECK(cost_after(2'000) == early);
}

TEST_CASE("a hand edit is never overwritten") {
  MemoryDisk disk;
  save_all(disk, {"a", "b", "c"});
  // "b" puts back by hand exactly what the last save replaced.
  disk.put(party, GENERATE("edited", "b", "cc", ""));
  const auto before = disk.files();
  CHECK(
      error_of([&] { undo(disk); }).starts_with("1: /party.json was edited by hand after save 2"));
  CHECK(error_of([&] {
          Store(party, disk).save("c", "d", {});
        }).starts_with("4: /party.json has changed since it was read"));
  CHECK(disk.files() == before);

  save(disk, "d");
  undo(disk);
  CHECK(disk.files() == before);
}

TEST_CASE("damage to any byte of the history blocks no save and restores no wrong party") {
  MemoryDisk whole;
  save_all(whole, {"a", "b", "c"});
  const std::string intact = whole.files().at(history);
  const bool cut = GENERATE(false, true);
  for (std::size_t at = 0; at < intact.size(); ++at) {
    CAPTURE(cut, at);
    std::string damaged = cut ? intact.substr(0, at) : intact;
    if (!cut) {
      damaged[at] = '#';
    }
    MemoryDisk disk;
    disk.put(party, "c");
    disk.put(history, damaged);
    save(disk, "d");
    for (const char* expected : {"c", "b", "a"}) {
      const auto before = disk.files();
      if (const std::string error = error_of([&] { undo(disk); }); error != "no error") {
        CHECK(error.starts_with("1: "));
        CHECK(disk.files() == before);
        CHECK(before.at(party) != "d");
        break;
      }
      CHECK(disk.files().at(party) == expected);
    }
  }
}

TEST_CASE("a new party overwrites nothing and does not inherit an old one's saves") {
  MemoryDisk disk;
  save_all(disk, {"a", "b"});
  const auto before = disk.files();
  CHECK(error_of([&] { Store(party, disk).create("x"); }).starts_with("4: /party.json already"));
  CHECK(disk.files() == before);

  disk.remove(party);
  Store(party, disk).create("b");
  save(disk, "c");
  CHECK(unwind(disk) == Versions{"b", "c"});
  CHECK(disk.files().at(history).starts_with(before.at(history)));
}

TEST_CASE("a save is found by its number, with its report") {
  MemoryDisk disk;
  save_all(disk, {"a", "b", "c"});
  const Store store(party, disk);
  CHECK(store.find(1).value().note.report == "now b");
  CHECK(store.find().value().note.report == "now c");
  CHECK_FALSE(store.find(3));
}

TEST_CASE("fingerprints are FNV-1a") {
  CHECK(store::fingerprint("") == "cbf29ce484222325");
  CHECK(store::fingerprint("foobar") == "85944171f73967e8");
}

TEST_CASE("a save after the highest number that a history can hold is still undone") {
  const store::Record last{.save = {.number = std::numeric_limits<std::size_t>::max()},
                           .before = "a",
                           .after = store::fingerprint("b")};
  MemoryDisk disk;
  disk.put(party, "b");
  disk.put(history, store::encode(last) + "\n");
  save(disk, "c");
  undo(disk);
  undo(disk);
  CHECK(disk.files().at(party) == "a");
}

}  // namespace rest
