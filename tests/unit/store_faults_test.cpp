#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rest/store.hpp"
#include "support/catch.hpp"
#include "support/party_on_disk.hpp"

namespace rest {
namespace {

using test::error_of;
using test::PartyOnDisk;

struct Scenario {
  std::string name;
  /// What is saved to begin with.
  std::vector<std::string> saved;
  /// Sets the scene, and gives the call to try.
  std::function<std::function<void()>(PartyOnDisk&)> stage;
};

std::vector<Scenario> scenarios() {
  const auto after = [](auto prepare, auto act) {
    return [=](PartyOnDisk& party) {
      prepare(party);
      return [=, &party] { act(party); };
    };
  };
  const auto nothing = [](PartyOnDisk&) {};
  const auto save = [](PartyOnDisk& party) { party.save("c"); };
  const auto undo = [](PartyOnDisk& party) { party.store().undo(); };
  const auto redo = [](PartyOnDisk& party) { party.store().redo(); };
  const auto create = [](PartyOnDisk& party) { party.store().create("c", {}); };
  const auto restore = [](PartyOnDisk& party) { party.store().restore(0, ""); };
  const auto edit = [](PartyOnDisk& party) { party.put("edited"); };
  const auto erase = [](PartyOnDisk& party) { party.put(std::nullopt); };
  const auto revive = [=](PartyOnDisk& party) {
    erase(party);
    undo(party);
  };
  const auto format_1 = [](PartyOnDisk& party) {
    party.put_history(test::format_1_line(1, "a", "b"));
  };
  const auto take_back = [](PartyOnDisk& party) {
    const Receipt receipt = party.save("c");
    return [=, &party] { party.store().take_back(receipt); };
  };
  return {{"the first save", {"a"}, after(nothing, save)},
          {"a save", {"a", "b"}, after(nothing, save)},
          {"a save of an earlier state", {"c", "b"}, after(nothing, save)},
          {"a save after a hand edit", {"a", "b"}, after(edit, save)},
          {"a save after an undo", {"a", "b"}, after(undo, save)},
          {"an undo", {"a", "b"}, after(nothing, undo)},
          {"an undo to a state seen twice", {"a", "b", "a"}, after(nothing, undo)},
          {"an undo of a hand edit", {"a", "b"}, after(edit, undo)},
          {"an undo of a deletion", {"a", "b"}, after(erase, undo)},
          {"a redo", {"a", "b"}, after(undo, redo)},
          {"a redo of a deletion", {"a", "b"}, after(revive, redo)},
          {"bringing back a step", {"a", "b"}, after(nothing, restore)},
          {"the first party", {"a"}, after(erase, create)},
          {"a new party", {"a", "b"}, after(erase, create)},
          {"a save in format 1", {"b"}, after(format_1, save)},
          {"an undo in format 1", {"b"}, after(format_1, undo)},
          {"taking back the first save", {"a"}, take_back},
          {"taking back a save", {"a", "b"}, take_back}};
}

/// All that a user can get at. Looking changes the history.
std::vector<PartyOnDisk::States> view(PartyOnDisk& party) {
  if (!party.store().current()) {
    return {};
  }
  PartyOnDisk copy(party.disk);
  return {party.unwind(), copy.every_state()};
}

/// Runs each scenario with each call of the disk failing in turn. `aftermath` may do more to the
/// party. It must then look as it would if the call had succeeded, or had never been made.
void fail_each_call(bool stops, const std::function<void(PartyOnDisk&)>& aftermath) {
  for (const Scenario& scenario : scenarios()) {
    const auto without_fault = [&](bool acts) {
      PartyOnDisk party(scenario.saved);
      const auto act = scenario.stage(party);
      acts ? act() : void();
      const store::Contents now = party.now();
      aftermath(party);
      return std::pair(now, view(party));
    };
    const auto before = without_fault(false);
    const auto after = without_fault(true);
    for (std::size_t call = 0, calls = 1; call <= calls; ++call) {
      CAPTURE(scenario.name, call);
      PartyOnDisk party(scenario.saved);
      const auto act = scenario.stage(party);
      const auto files = party.disk.files();
      party.disk.calls = 0;
      party.disk.failing_call = call;
      party.disk.stops = stops;
      const bool succeeded = error_of(act) == "no error";
      calls = party.disk.calls;
      party.disk.failing_call.reset();
      if (!stops) {
        CHECK(party.now() == (succeeded ? after : before).first);
        CHECK((succeeded || scenario.name.ends_with("format 1") || party.disk.files() == files));
      }
      aftermath(party);
      const auto seen = view(party);
      CHECK((seen == before.second || seen == after.second));
      CHECK_FALSE(party.disk.files().contains("/.party.json.saving"));
    }
  }
}

}  // namespace

TEST_CASE("a call that fails changes nothing, whichever call of the disk it is") {
  fail_each_call(false, [](PartyOnDisk&) {});
}

TEST_CASE("a kill or a power cut at any call leaves the old or the new, and the history agrees") {
  const bool lose_names = GENERATE(false, true);
  const bool lose_bytes = GENERATE(false, true);
  const bool save_again = GENERATE(false, true);
  fail_each_call(true, [&](PartyOnDisk& party) {
    if (lose_names) {
      party.disk.lose_unsynced_names();
    }
    if (lose_bytes) {
      party.disk.lose_unsynced_bytes();
    }
    if (save_again) {
      party.now() ? party.save("z") : party.store().create("z", {});
    }
  });
}

TEST_CASE("a save that has returned survives a power cut") {
  PartyOnDisk party({"a", "b", "c"});
  party.disk.lose_unsynced_names();
  party.disk.lose_unsynced_bytes();
  CHECK(party.unwind() == PartyOnDisk::States{"a", "b", "c"});
}

TEST_CASE("without locks a save goes ahead, but not beside another") {
  PartyOnDisk party({"a"});
  party.disk.has_locks = false;
  party.save("b");
  party.disk.put("/.party.json.saving", "another's");
  const auto before = party.disk.files();
  CHECK(party.store().log().entries.size() == 2);
  CHECK(error_of([&] { party.save("c"); }).starts_with("4: /party.json is being saved by another"));
  CHECK(party.disk.files() == before);
}

}  // namespace rest
