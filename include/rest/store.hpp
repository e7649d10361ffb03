#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rest/error.hpp"
#include "rest/source.hpp"

namespace rest {

namespace store {
class PartyWriter;
}

/// What the history keeps about a save, beside the party.
struct SaveNote {
  /// What was asked for: "rest camp Mara:watch".
  std::string command;
  /// The party's day afterwards.
  std::optional<int> day;
  /// Without colour.
  std::string report;
  /// Empty for a long trek or an edit, and in what earlier releases saved.
  std::string verbose_report;
  /// What the GM wrote with `rest note`.
  std::string text;

  /// Frees their memory as well.
  void drop_reports() {
    std::string().swap(report);
    std::string().swap(verbose_report);
  }
};

/// One state of the party, and how it came about. The steps form a tree: a save after an undo
/// begins a new branch, and the old one stays.
struct HistoryStep {
  /// All but `command` happened outside `rest`. `found` is a state whose past is unknown.
  enum class Origin : std::uint8_t { command, found, edited, emptied, deleted };

  /// From 0, and never used again.
  std::size_t number = 0;
  /// The step that `undo` goes back to.
  std::optional<std::size_t> parent;
  /// When it was saved, or first noticed.
  std::chrono::sys_seconds time;
  Origin origin = Origin::command;
  SaveNote note;
};

/// In the order of `HistoryStep::Origin`.
inline constexpr std::array<std::string_view, 5> origin_names{"command", "found", "edited",
                                                              "emptied", "deleted"};

/// Steps by number, both ends included.
struct StepRange {
  std::size_t first = 0;
  std::size_t last = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] bool contains(std::size_t number) const {
    return first <= number && number <= last;
  }
};

struct StepLog {
  struct Entry {
    HistoryStep step;
    /// The party's present state does not come from it.
    bool undone = false;
  };

  /// Oldest first.
  std::vector<Entry> entries;
  /// Lines of the history that could not be understood.
  std::size_t damaged = 0;
};

/// What one call wrote: all that is needed to take it back without a trace.
struct Receipt {
  std::filesystem::path file;
  /// Nothing where there is no file.
  std::optional<std::string> before;
  std::optional<std::string> after;
  /// The bytes that were added to the history, without the last line end. Equal if there are none.
  std::size_t history_begin = 0;
  std::size_t history_end = 0;
};

/// What `undo` or `redo` did.
struct HistoryMove {
  /// The steps that were undone or redone, in that order, without their reports.
  std::vector<HistoryStep> steps;
  Receipt receipt;
};

/// The `Fault::invalid_file` for a party file that does not exist.
[[nodiscard]] Error missing_party(const std::filesystem::path& party);

/// A party file and its history, locked against every other `Store` in the same folder, in this
/// process or another. Keep one from reading to saving, but never while waiting for a person or a
/// pipe: make a new one afterwards, and `save` will notice if the file has changed meanwhile.
///
/// If the file is not as the history last saw it, that change is the newest step, and whichever
/// call next writes records it first. So no call loses a state.
///
/// A call that throws has changed nothing. One that is cut short leaves the old party or the new,
/// and a history that agrees with it. A disk that fails throws `Fault::cannot_write`.
class Store {
 public:
  /// Waits for the lock. The file need not exist.
  explicit Store(const std::filesystem::path& party);

  /// The party's bytes. Throws `Fault::invalid_file` if there are none to read.
  [[nodiscard]] Source read() const;

  /// Throws what `create` would if the name is taken or its folder is missing.
  void expect_absent() const;

  /// Writes a new party. Throws `Fault::cannot_write` if the name is taken.
  Receipt create(std::string_view bytes, SaveNote note);
  /// The same for a file that is no party, and has no history.
  Receipt create_without_history(std::string_view bytes);

  /// Replaces `before`, which must be what the file still holds, with `after`.
  Receipt save(std::string_view before, std::string_view after, SaveNote note);

  /// Goes back that many steps. Throws `Fault::refused` if there are fewer.
  HistoryMove undo(std::size_t count = 1);
  /// Goes forward that many steps, towards the newest. Throws `Fault::refused` if there are fewer.
  HistoryMove redo(std::size_t count = 1);
  /// Saves the party of any step again, as a new step that the history calls `command`.
  HistoryMove restore(std::size_t number, std::string command);

  /// Leaves both files as they were before the call that gave the receipt. Throws
  /// `Fault::cannot_write` if either has changed since.
  void take_back(const Receipt& receipt);

  /// Every step, without reports; or those in a range, with them.
  [[nodiscard]] StepLog log(std::optional<StepRange> range = std::nullopt) const;
  /// The step with this number. Throws `Fault::usage` if there is none.
  [[nodiscard]] HistoryStep find(std::size_t number) const;
  /// The step that the party is at, without its report. Nothing if there is no party or history.
  /// A party that cannot be read counts as deleted.
  [[nodiscard]] std::optional<HistoryStep> current() const;

  /// What the user should know about calls that succeeded, such as that one cannot be undone.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  friend store::PartyWriter;
  explicit Store(std::shared_ptr<store::PartyWriter> writer) : writer_(std::move(writer)) {}

  std::shared_ptr<store::PartyWriter> writer_;
};

/// Calls `announce` to say that a change was made, and if that throws, takes the change back: a
/// script that sees a failure may well try again. The caller must hold no `Store`.
void announce_or_take_back(const Receipt& receipt, const std::function<void()>& announce);

}  // namespace rest
