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

/// Calls `work` with the party and its history, of which at least one must exist.
template <class Work>
auto with_history(const PartyWriter& writer, Fault fault, std::string_view verb, Work work) {
  const Contents party = read_contents(writer);
  return or_fail(fault, verb, writer.name(), [&] {
    const History history = writer.history(party);
    if (!party && history.file_size() == 0) {
      throw missing_party(writer.name());
    }
    return work(party, history);
  });
}

Error see_log(Fault fault, const std::string& message) {
  return Error(fault, message).with_remedy("To list the steps", {"log"});
}

std::string damage_note(const PartyWriter& writer, std::size_t lines) {
  return fmt::format("the history of {} is damaged: {} of its lines cannot be read",
                     printable(writer.name()), lines);
}

/// Why `undo` or `redo` cannot go as far as it was asked to.
Error too_few_steps(const PartyWriter& writer, std::string_view verb, std::size_t found,
                    const History::Cursor& cursor) {
  if (cursor.damaged() > 0) {
    return see_log(Fault::refused,
                   fmt::format("{}, so there is no way to {} that far; the party is unchanged",
                               damage_note(writer, cursor.damaged()), verb));
  }
  const std::string steps =
      found == 0 ? "no step" : fmt::format("only {} step{}", found, found == 1 ? "" : "s");
  return see_log(Fault::refused,
                 fmt::format("{} has {} to {}", printable(writer.name()), steps, verb));
}

/// The line that first recorded a step, which has its report.
Record find_step(const PartyWriter& writer, const History& history, std::size_t number) {
  History::Cursor cursor = history.cursor();
  while (std::optional<Record> record = cursor.find(number)) {
    if (record->kind == Record::Kind::step) {
      return std::move(*record);
    }
  }
  throw see_log(
      Fault::usage,
      fmt::format("there is no step {}{}", number,
                  cursor.damaged() > 0 ? "; " + damage_note(writer, cursor.damaged()) : ""));
}

HistoryStep without_report(HistoryStep step) {
  step.note.report = std::string();
  return step;
}

void expect_writable(const PartyWriter& writer, const History& history) {
  if (!history.writable()) {
    throw Error(Fault::cannot_write, fmt::format("{} cannot be written, so nothing was changed",
                                                 printable(writer.history_path().string())));
  }
}

/// Puts the party back at a step that the cursor has found.
Receipt revisit(PartyWriter& writer, const Contents& party, const History& history, Record record,
                const History::Cursor& cursor) {
  record.kind = Record::Kind::revisit;
  record.step = without_report(std::move(record.step));
  record.newest = history.current()->newest;
  Receipt receipt = writer.write(party, history, record);
  if (cursor.damaged() > 0) {
    writer.warn(damage_note(writer, cursor.damaged()) + ", and any steps in them were passed over");
  }
  return receipt;
}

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

Store::Store(const std::filesystem::path& party) : Store(party, platform::real_disk()) {}

Store::Store(const std::filesystem::path& party, platform::Disk& disk) {
  if (party == "-") {
    throw Error(
        Fault::usage,
        "a party on standard input has no file to keep saves in; name one with --party FILE");
  }
  writer_ = or_fail(Fault::cannot_write, "lock", party.string(),
                    [&] { return std::make_shared<PartyWriter>(party, disk); });
}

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

Travel Store::undo(std::size_t count) {
  return with_history(*writer_, Fault::cannot_write, "undo a step of",
                      [&](const Contents& party, const History& history) {
                        expect_writable(*writer_, history);
                        History::Cursor cursor = history.cursor();
                        Travel travel;
                        std::size_t found = 0;
                        for (std::optional<Record> at = cursor.previous(); at;) {
                          if (found == count) {
                            travel.receipt =
                                revisit(*writer_, party, history, std::move(*at), cursor);
                            return travel;
                          }
                          travel.steps.push_back(without_report(at->step));
                          at = at->step.parent ? cursor.find(*at->step.parent) : std::nullopt;
                          found += at && !at->lost ? 1U : 0U;
                        }
                        // Damage may be why the first step that can be read has no parent.
                        while (cursor.previous()) {
                        }
                        throw too_few_steps(*writer_, "undo", found, cursor);
                      });
}

Travel Store::redo(std::size_t count) {
  return with_history(
      *writer_, Fault::cannot_write, "redo a step of",
      [&](const Contents& party, const History& history) {
        expect_writable(*writer_, history);
        History::Cursor cursor = history.cursor();
        // The way back from the newest step always leads through the current one.
        std::vector<Record> ahead;
        const Record* const current = history.current();
        for (auto number = current != nullptr ? std::optional(current->newest) : std::nullopt;
             current != nullptr && number != current->step.number;) {
          std::optional<Record> record = number ? cursor.find(*number) : std::nullopt;
          if (!record) {
            throw too_few_steps(*writer_, "redo", 0, cursor);
          }
          number = ahead.emplace_back(std::move(*record)).step.parent;
        }
        Travel travel;
        std::size_t found = 0;
        for (; !ahead.empty(); ahead.pop_back()) {
          travel.steps.push_back(without_report(ahead.back().step));
          if (!ahead.back().lost && ++found == count) {
            travel.receipt = revisit(*writer_, party, history, std::move(ahead.back()), cursor);
            return travel;
          }
        }
        throw too_few_steps(*writer_, "redo", found, cursor);
      });
}

Travel Store::restore(std::size_t number, std::string command) {
  return with_history(
      *writer_, Fault::cannot_write, "redo a step of",
      [&](const Contents& party, const History& history) {
        expect_writable(*writer_, history);
        Record old = find_step(*writer_, history, number);
        if (old.lost) {
          throw see_log(Fault::refused,
                        fmt::format("the party of step {} was changed by hand before the next "
                                    "save, and release 1.0 kept no copy of it",
                                    number));
        }
        const Record record =
            store::next_step(history.current(), HistoryStep::Origin::command,
                             {std::move(command), old.step.note.day}, std::move(old.party));
        return Travel{{without_report(std::move(old.step))},
                      writer_->write(party, history, record)};
      });
}

void Store::take_back(const Receipt& receipt) {
  or_fail(Fault::cannot_write, "restore", writer_->name(), [&] { writer_->take_back(receipt); });
}

StepLog Store::log() const {
  return with_history(
      *writer_, Fault::invalid_file, "list the steps of",
      [&](const Contents& /*party*/, const History& history) {
        StepLog log;
        History::Cursor cursor = history.cursor();
        std::optional<Record> record = cursor.previous();
        for (auto ancestor = record ? std::optional(record->step.number) : std::nullopt; record;
             record = cursor.previous()) {
          if (record->kind == Record::Kind::step) {
            // Where the ancestor's own line is damaged, nothing before it is known to be undone.
            const bool undone = !ancestor || record->step.number > *ancestor;
            ancestor = undone ? ancestor : record->step.parent;
            log.entries.push_back({without_report(std::move(record->step)), undone});
          }
        }
        std::ranges::reverse(log.entries);
        log.damaged = cursor.damaged();
        return log;
      });
}

HistoryStep Store::find(std::size_t number) const {
  return with_history(*writer_, Fault::invalid_file, "list the steps of",
                      [&](const Contents& /*party*/, const History& history) {
                        return find_step(*writer_, history, number).step;
                      });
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
    } catch (const Error& lasting) {
      throw Error(error.fault(),
                  fmt::format("{}; the change stands, since it could not be taken back: {}",
                              error.what(), lasting.what()));
    }
    throw Error(error.fault(), fmt::format("{}; nothing was changed", error.what()));
  }
}

}  // namespace rest
