#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rest/store.hpp"
#include "store/fields.hpp"
#include "store/party_writer.hpp"
#include "support/catch.hpp"
#include "support/memory_disk.hpp"

namespace rest::test {

/// A party and its history on a `MemoryDisk`.
class PartyOnDisk {
 public:
  using States = std::vector<store::Contents>;

  /// Writes the first version by hand, and saves each of the others.
  explicit PartyOnDisk(const std::vector<std::string>& versions) {
    put(versions.front());
    for (std::size_t index = 1; index < versions.size(); ++index) {
      save(versions[index]);
    }
  }
  explicit PartyOnDisk(const MemoryDisk& original) {
    for (const auto& [name, bytes] : original.files()) {
      disk.put(name, bytes);
    }
  }

  MemoryDisk disk;

  [[nodiscard]] Store store() { return store::PartyWriter::open_store(party_path, disk); }
  Receipt save(const std::string& bytes) {
    Store opened = store();
    return opened.save(opened.read().text, bytes,
                       {.command = "to " + bytes, .report = "now " + bytes});
  }

  [[nodiscard]] store::Contents now() const {
    const auto files = disk.files();
    return files.contains(party_path) ? std::optional(files.at(party_path)) : std::nullopt;
  }
  /// As an editor or `rm` would.
  void put(const store::Contents& contents) {
    contents ? disk.put(party_path, *contents) : disk.erase(party_path);
  }
  [[nodiscard]] std::string history() const { return disk.files().at(history_path); }
  void put_history(const std::string& bytes) { disk.put(history_path, bytes); }

  /// Undoes as far as it goes, and gives every state on the way, oldest first.
  States unwind() {
    States states{now()};
    while (error_of([&] { store().undo(); }) == "no error") {
      states.insert(states.begin(), now());
    }
    return states;
  }
  /// Brings back each step in the log, and gives its state.
  States every_state() {
    States states;
    for (const StepLog::Entry& entry : store().log().entries) {
      store().restore(entry.step.number, "");
      states.push_back(now());
    }
    return states;
  }

 private:
  static constexpr const char* party_path = "/party.json";
  static constexpr const char* history_path = "/party.json.history";
};

/// A save as release 1.0 recorded it.
inline std::string format_1_line(int number, const std::string& before, const std::string& after) {
  return store::join_fields({"rest-history-1", std::to_string(number), "0", "0", "to " + after,
                             "now " + after, before, store::fingerprint(after)}) +
         "\n";
}

}  // namespace rest::test
