#include "rest/store.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "platform/disk.hpp"
#include "platform/signals.hpp"
#include "store/history.hpp"
#include "store/party_writer.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using std::filesystem::filesystem_error;
using store::Contents;
using store::History;
using store::PartyWriter;
using store::Record;

std::string_view advice(std::error_code cause) {
  if (cause == std::errc::no_space_on_device) {
    return "; free some space and try again";
  }
  if (cause == std::errc::permission_denied || cause == std::errc::read_only_file_system) {
    return "; the file and its folder must both be writable";
  }
  return "";
}

/// Runs `work`, and turns a failure of the disk into an error for the user.
template <class Work>
auto or_fail(Fault fault, std::string_view verb, std::string_view name, Work work) {
  try {
    return work();
  } catch (const filesystem_error& error) {
    const bool in_history = error.path1().extension() == ".history";
    throw Error(fault, fmt::format("cannot {} {}: {}{}{}", verb, printable(name),
                                   error.code().message(), in_history ? " in its history" : "",
                                   fault == Fault::cannot_write ? advice(error.code()) : ""));
  }
}

Contents read_contents(const PartyWriter& writer) {
  return or_fail(Fault::invalid_file, "read", writer.name(), [&] { return writer.read(); });
}

HistoryStep without_report(HistoryStep step) {
  step.note.drop_reports();
  return step;
}

Error see_log(Fault fault, const std::string& message) {
  return Error(fault, message).with_remedy("To list the steps", {"log"});
}

/// Walks a party's history backwards, once, and moves the party to a step that it finds.
class HistoryWalk {
 public:
  explicit HistoryWalk(PartyWriter& writer)
      : writer_(&writer), party_(read_contents(writer)), history_(writer.history(party_)) {
    if (!party_ && history_.file_size() == 0) {
      throw missing_party(writer.name());
    }
  }

  HistoryMove undo(std::size_t count) {
    expect_writable();
    std::vector<HistoryStep> steps;
    std::size_t found = 0;
    for (std::optional<Record> at = cursor_.previous(); at;) {
      if (found == count) {
        return {std::move(steps), revisit(std::move(*at))};
      }
      steps.push_back(without_report(at->step));
      at = at->step.parent ? cursor_.find(*at->step.parent) : std::nullopt;
      found += at && !at->lost ? 1U : 0U;
    }
    // Count any damaged lines, which may be why the first readable step has no parent.
    while (cursor_.previous()) {
    }
    throw too_few_steps("undo", found);
  }

  HistoryMove redo(std::size_t count) {
    expect_writable();
    // The way back from the newest step always leads through the current one.
    std::vector<Record> ahead;
    if (const Record* const current = history_.current()) {
      for (std::optional number = current->newest; number != current->step.number;) {
        std::optional<Record> record = number ? cursor_.find(*number) : std::nullopt;
        if (!record) {
          throw too_few_steps("redo", 0);
        }
        number = ahead.emplace_back(std::move(*record)).step.parent;
      }
    }
    std::vector<HistoryStep> steps;
    std::size_t found = 0;
    for (; !ahead.empty(); ahead.pop_back()) {
      steps.push_back(without_report(ahead.back().step));
      if (!ahead.back().lost && ++found == count) {
        return {std::move(steps), revisit(std::move(ahead.back()))};
      }
    }
    throw too_few_steps("redo", found);
  }

  HistoryMove restore(std::size_t number, std::string command) {
    expect_writable();
    Record old = find(number);
    if (old.lost) {
      throw see_log(Fault::refused,
                    fmt::format("the party of step {} was changed by hand before the next save, "
                                "and release 1.0 kept no copy of it",
                                number));
    }
    const Record record =
        store::next_step(history_.current(), HistoryStep::Origin::command,
                         {std::move(command), old.step.note.day}, std::move(old.party));
    return {{without_report(std::move(old.step))}, writer_->write(party_, history_, record)};
  }

  StepLog log(std::optional<StepRange> range) {
    StepLog log;
    std::optional<Record> record = cursor_.previous();
    for (auto ancestor = record ? std::optional(record->step.number) : std::nullopt; record;
         record = cursor_.previous()) {
      if (record->kind == Record::Kind::step) {
        // Where the ancestor's own line is damaged, nothing before it is known to be undone.
        const bool undone = !ancestor || record->step.number > *ancestor;
        ancestor = undone ? ancestor : record->step.parent;
        if (!range) {
          log.entries.push_back({without_report(std::move(record->step)), undone});
        } else if (range->contains(record->step.number)) {
          log.entries.push_back({std::move(record->step), undone});
        }
      }
    }
    std::ranges::reverse(log.entries);
    log.damaged = cursor_.damaged();
    return log;
  }

  /// The line that first recorded a step, which has its report.
  Record find(std::size_t number) {
    while (std::optional<Record> record = cursor_.find(number)) {
      if (record->kind == Record::Kind::step) {
        return std::move(*record);
      }
    }
    throw see_log(Fault::usage, fmt::format("there is no step {}{}", number,
                                            cursor_.damaged() > 0 ? "; " + damage_note() : ""));
  }

 private:
  void expect_writable() const {
    if (!history_.writable()) {
      throw Error(Fault::cannot_write, fmt::format("{} cannot be written, so nothing was changed",
                                                   printable(writer_->history_path().string())));
    }
  }

  /// Puts the party back at a step that has a line already.
  Receipt revisit(Record record) {
    record.kind = Record::Kind::revisit;
    record.step.note.drop_reports();
    record.newest = history_.current()->newest;
    Receipt receipt = writer_->write(party_, history_, record);
    if (cursor_.damaged() > 0) {
      writer_->warn(damage_note() + ", and any steps in them were passed over");
    }
    return receipt;
  }

  [[nodiscard]] std::string damage_note() const {
    return fmt::format("the history of {} is damaged: {} of its lines cannot be read",
                       printable(writer_->name()), cursor_.damaged());
  }

  [[nodiscard]] Error too_few_steps(std::string_view verb, std::size_t found) const {
    if (cursor_.damaged() > 0) {
      return see_log(Fault::refused,
                     fmt::format("{}, so there is no way to {} that far; the party is unchanged",
                                 damage_note(), verb));
    }
    const std::string steps =
        found == 0 ? "no step" : fmt::format("only {} step{}", found, found == 1 ? "" : "s");
    return see_log(Fault::refused,
                   fmt::format("{} has {} to {}", printable(writer_->name()), steps, verb));
  }

  PartyWriter* writer_;
  Contents party_;
  History history_;
  History::Cursor cursor_ = history_.cursor();
};

Receipt save_step(PartyWriter& writer, const Contents& before, std::string_view after,
                  SaveNote note) {
  return or_fail(Fault::cannot_write, before ? "save" : "write", writer.name(), [&] {
    const History history = writer.history(before);
    if (history.writable()) {
      return writer.write(before, history,
                          store::next_step(history.current(), HistoryStep::Origin::command,
                                           std::move(note), std::string(after)));
    }
    Receipt receipt = writer.write_without_history(before, std::string(after));
    writer.warn(
        fmt::format("this save cannot be undone, because {} cannot be written; move it away",
                    printable(writer.history_path().string())));
    return receipt;
  });
}

}  // namespace

Error missing_party(const std::filesystem::path& party) {
  return Error(Fault::invalid_file, fmt::format("there is no party file {}; name one with --party",
                                                printable(party.string())))
      .at({party.string()})
      .with_remedy("To make one", {.name = "init", .flags = {"--example"}});
}

Store PartyWriter::open_store(const std::filesystem::path& party, platform::Disk& disk) {
  if (party == "-") {
    throw Error(
        Fault::usage,
        "a party on standard input has no file to keep saves in; name one with --party FILE");
  }
  return Store(or_fail(Fault::cannot_write, "lock", party.string(),
                       [&] { return std::make_shared<PartyWriter>(party, disk); }));
}

Store::Store(const std::filesystem::path& party)
    : Store(PartyWriter::open_store(party, platform::real_disk())) {}

Source Store::read() const {
  Contents party = read_contents(*writer_);
  if (!party) {
    throw missing_party(writer_->name());
  }
  return {.name = writer_->name(), .text = std::move(*party)};
}

void Store::expect_absent() const {
  if (!writer_->has_folder()) {
    throw Error(Fault::cannot_write, fmt::format("cannot write {}: there is no such folder",
                                                 printable(writer_->name())));
  }
  or_fail(Fault::cannot_write, "write", writer_->name(), [&] { writer_->expect(std::nullopt); });
}

Receipt Store::create(std::string_view bytes, SaveNote note) {
  expect_absent();
  return save_step(*writer_, std::nullopt, bytes, std::move(note));
}

Receipt Store::create_without_history(std::string_view bytes) {
  expect_absent();
  return or_fail(Fault::cannot_write, "write", writer_->name(),
                 [&] { return writer_->write_without_history(std::nullopt, std::string(bytes)); });
}

Receipt Store::save(std::string_view before, std::string_view after, SaveNote note) {
  return save_step(*writer_, std::string(before), after, std::move(note));
}

HistoryMove Store::undo(std::size_t count) {
  return or_fail(Fault::cannot_write, "undo a step of", writer_->name(),
                 [&] { return HistoryWalk(*writer_).undo(count); });
}

HistoryMove Store::redo(std::size_t count) {
  return or_fail(Fault::cannot_write, "redo a step of", writer_->name(),
                 [&] { return HistoryWalk(*writer_).redo(count); });
}

HistoryMove Store::restore(std::size_t number, std::string command) {
  return or_fail(Fault::cannot_write, "redo a step of", writer_->name(),
                 [&] { return HistoryWalk(*writer_).restore(number, std::move(command)); });
}

void Store::take_back(const Receipt& receipt) {
  or_fail(Fault::cannot_write, "restore", writer_->name(), [&] { writer_->take_back(receipt); });
}

StepLog Store::log(std::optional<StepRange> range) const {
  return or_fail(Fault::invalid_file, "list the steps of", writer_->name(),
                 [&] { return HistoryWalk(*writer_).log(range); });
}

HistoryStep Store::find(std::size_t number) const {
  return or_fail(Fault::invalid_file, "list the steps of", writer_->name(),
                 [&] { return HistoryWalk(*writer_).find(number).step; });
}

std::optional<HistoryStep> Store::current() const {
  Contents party;
  try {
    party = read_contents(*writer_);
  } catch (const Error&) {
    party.reset();
  }
  return or_fail(Fault::invalid_file, "list the steps of", writer_->name(), [&] {
    const History history = writer_->history(party);
    const Record* const record = history.current();
    return record != nullptr ? std::optional(without_report(record->step)) : std::nullopt;
  });
}

const std::vector<std::string>& Store::warnings() const { return writer_->warnings(); }

void announce_or_take_back(const Receipt& receipt, const std::function<void()>& announce) {
  try {
    const platform::SurvivableWrites survivable;
    announce();
  } catch (const Error& error) {
    try {
      Store(receipt.file).take_back(receipt);
    } catch (const Error& failure) {
      throw Error(error.fault(),
                  fmt::format("{}; the change stands, since it could not be taken back: {}",
                              error.what(), failure.what()));
    }
    throw Error(error.fault(), fmt::format("{}; nothing was changed", error.what()));
  }
}

}  // namespace rest
