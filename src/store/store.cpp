#include "rest/store.hpp"

#include <algorithm>
#include <functional>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "platform/disk.hpp"
#include "platform/signals.hpp"
#include "rest/error.hpp"
#include "rest/limits.hpp"
#include "store/history.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using std::filesystem::filesystem_error;
using store::fingerprint;
using store::History;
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

/// For steps whose failure leaves the party and its history in agreement all the same.
template <class Work>
bool attempt(const Work& work) {
  try {
    work();
    return true;
  } catch (const filesystem_error&) {
    return false;
  }
}

Record record_of(std::size_t number, SaveNote note, std::string_view before,
                 std::string_view after) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return {.save = {.number = number, .time = now, .note = std::move(note)},
          .before = std::string(before),
          .after = fingerprint(after)};
}

std::string why_not_undo(std::string_view name, const std::optional<Record>& last, bool damaged) {
  if (damaged) {
    return fmt::format("the history of {} is damaged where its last save should be; {}", name,
                       "the party is unharmed, and `rest edit` can put things back");
  }
  if (!last) {
    return fmt::format("{} has no save to undo", name);
  }
  return fmt::format(
      "{} was edited by hand after save {}, and undoing would lose that; take the hand edit back "
      "first, or put things right with `rest edit` (`rest log {}` shows what the save changed)",
      name, last->save.number, last->save.number);
}

}  // namespace

/// What becomes of the history's open record, before and after the party is replaced.
struct Store::Steps {
  std::function<void()> open = [] {};
  std::function<void()> if_replaced = [] {};
  std::function<void()> if_not = [] {};

  static Steps adding(History& history, const Record& record) {
    return {.open = [&] { history.open_new(record); },
            .if_replaced = [&] { history.keep(); },
            .if_not = [&] { history.drop(); }};
  }
  static Steps removing(History& history) {
    return {.open = [&] { history.open_previous(); },
            .if_replaced = [&] { history.drop(); },
            .if_not = [&] { history.keep(); }};
  }
};

Error missing_party(const std::filesystem::path& party) {
  return Error(Fault::invalid_file, fmt::format("there is no party file {}; name one with --party",
                                                printable(party.string())))
      .at({party.string()})
      .with_remedy("To make one", {.name = "init", .flags = {"--example"}});
}

Store::Store(const std::filesystem::path& party) : Store(party, platform::real_disk()) {}

Store::Store(const std::filesystem::path& party, platform::Disk& disk)
    : disk_(&disk), name_(party.string()) {
  if (party == "-") {
    throw Error(
        Fault::usage,
        "a party on standard input has no file to keep saves in; name one with --party FILE");
  }
  or_fail(Fault::cannot_write, "lock", name_, [&] {
    path_ = disk.resolve(party);
    if (disk.facts(path_.parent_path())) {
      lock_ = disk.lock(path_.parent_path());
    }
  });
  // Whoever left this was killed, or they would still hold the lock.
  attempt([&] { disk.remove(temporary()); });
}

std::filesystem::path Store::temporary() const {
  return path_.parent_path() / fmt::format(".{}.saving", path_.filename().string());
}

Source Store::read() const {
  const auto fail = [&](std::string_view cause) {
    return Error(Fault::invalid_file, fmt::format("cannot read {}: {}", printable(name_), cause));
  };
  return or_fail(Fault::invalid_file, "read", name_, [&] {
    const std::optional<platform::FileFacts> facts = lock_ ? disk_->facts(path_) : std::nullopt;
    if (!facts) {
      throw missing_party(name_);
    }
    if (!facts->regular) {
      throw fail("it is not an ordinary file");
    }
    if (facts->size > limits::file_bytes) {
      throw fail(fmt::format("it is larger than the limit of {} MiB", limits::file_bytes >> 20U));
    }
    return Source{.name = name_, .text = disk_->read(path_, 0, facts->size)};
  });
}

void Store::expect(std::optional<std::string_view> contents) const {
  const auto fail = [&](std::string_view problem) {
    return Error(Fault::cannot_write, fmt::format("{} {}", printable(name_), problem));
  };
  const std::optional<platform::FileFacts> facts = disk_->facts(path_);
  if (!contents) {
    if (facts) {
      throw fail("already exists and is left as it is; name another file with --party");
    }
  } else if (facts && !facts->regular) {
    throw fail("is not an ordinary file, so nothing was saved");
  } else if (!facts || disk_->read(path_, 0, contents->size() + 1) != contents) {
    throw fail("has changed since it was read, so nothing was saved");
  } else if (!facts->writable) {
    throw fail("is read-only, so nothing was changed; make it writable, or work on a copy");
  }
}

void Store::replace(std::optional<std::string_view> before, std::string_view after,
                    const Steps& steps) {
  if (after.size() > limits::file_bytes) {
    throw Error(Fault::cannot_write,
                fmt::format("{} would be larger than the limit of {} MiB, so nothing was saved",
                            printable(name_), limits::file_bytes >> 20U));
  }
  const platform::HeldSignals held;
  bool opened = false;
  try {
    disk_->create(temporary(), after, path_);
    opened = true;
    steps.open();
    // An editor takes no lock, so look at the last moment.
    expect(before);
    disk_->rename(temporary(), path_);
  } catch (...) {
    attempt([&] { disk_->remove(temporary()); });
    if (opened) {
      attempt(steps.if_not);
    }
    throw;
  }
  if (attempt([&] { disk_->sync_folder(path_.parent_path()); })) {
    attempt(steps.if_replaced);
  } else {
    warnings_.push_back(fmt::format(
        "{} is written, but its folder could not be synced: a power cut now may take that back",
        printable(name_)));
  }
}

void Store::expect_absent() const {
  if (!lock_) {
    throw Error(Fault::cannot_write,
                fmt::format("cannot write {}: there is no such folder", printable(name_)));
  }
  or_fail(Fault::cannot_write, "write", name_, [&] { expect(std::nullopt); });
}

void Store::create(std::string_view bytes) {
  expect_absent();
  or_fail(Fault::cannot_write, "write", name_, [&] {
    History history(*disk_, path_, "");
    const Record beginning = record_of(0, {}, "", bytes);
    const bool inherited = history.exists() && history.writable();
    replace(std::nullopt, bytes, inherited ? Steps::adding(history, beginning) : Steps{});
  });
}

void Store::save(std::string_view before, std::string_view after, SaveNote note) {
  or_fail(Fault::cannot_write, "save", name_, [&] {
    expect(before);
    History history(*disk_, path_, before);
    if (!history.writable()) {
      replace(before, after, {});
      warnings_.push_back(
          fmt::format("this save cannot be undone, because {} cannot be written; move it away",
                      printable(history.path().string())));
      return;
    }
    const std::optional<Record> last = history.previous();
    // It must not wrap round to 0, which marks a new party and hides every save before it.
    const std::size_t number = last ? std::max(last->save.number, last->save.number + 1) : 1;
    const Record record = record_of(number, std::move(note), before, after);
    replace(before, after, Steps::adding(history, record));
  });
}

Save Store::undo() {
  const std::string now = read().text;
  return or_fail(Fault::cannot_write, "undo the last save of", name_, [&] {
    History history(*disk_, path_, now);
    std::optional<Record> last = history.previous();
    if (!last || last->after != fingerprint(now)) {
      throw Error(Fault::refused, why_not_undo(printable(name_), last, history.damaged() > 0));
    }
    replace(now, last->before, Steps::removing(history));
    return std::move(last->save);
  });
}

SaveLog Store::log() const {
  return or_fail(Fault::invalid_file, "list the saves of", name_, [&] {
    History history(*disk_, path_, read().text);
    SaveLog log;
    while (const std::optional<Record> record = history.previous()) {
      const Save& save = record->save;
      log.saves.push_back({.number = save.number,
                           .time = save.time,
                           .note = {.command = save.note.command, .day = save.note.day}});
    }
    std::ranges::reverse(log.saves);
    log.damaged = history.damaged();
    return log;
  });
}

std::optional<Save> Store::find(std::optional<std::size_t> number) const {
  return or_fail(Fault::invalid_file, "list the saves of", name_, [&]() -> std::optional<Save> {
    History history(*disk_, path_, read().text);
    while (std::optional<Record> record = history.previous()) {
      if (!number || record->save.number == number) {
        return std::move(record->save);
      }
    }
    return std::nullopt;
  });
}

}  // namespace rest
