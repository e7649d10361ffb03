#include "store/party_writer.hpp"

#include <system_error>

#include <fmt/format.h>

#include "platform/signals.hpp"
#include "rest/error.hpp"
#include "rest/limits.hpp"
#include "text/unicode.hpp"

namespace rest::store {
namespace {

using platform::Sync;
using std::filesystem::filesystem_error;

/// For steps whose failure leaves the party and its history in agreement all the same.
template <class Work>
bool best_effort(const Work& work) {
  try {
    work();
    return true;
  } catch (const filesystem_error&) {
    return false;
  }
}

Error write_error(std::string_view name, std::string_view problem) {
  return {Fault::cannot_write, fmt::format("{} {}", printable(name), problem)};
}

constexpr std::string_view has_changed = "has changed since it was read, so nothing was saved";

}  // namespace

PartyWriter::PartyWriter(const std::filesystem::path& party, platform::Disk& disk)
    : disk_(&disk),
      name_(party.string()),
      path_(disk.resolve(party)),
      has_folder_(disk.status(path_.parent_path()).has_value()),
      lock_(has_folder_ ? disk.lock(path_.parent_path()) : nullptr) {
  if (lock_) {
    // Whoever left this was killed, or they would still hold the lock.
    best_effort([&] { disk.remove(temporary()); });
  }
}

std::filesystem::path PartyWriter::temporary() const {
  return path_.parent_path() / fmt::format(".{}.saving", path_.filename().string());
}

Contents PartyWriter::read() const {
  const auto fail = [&](std::string_view cause) {
    return Error(Fault::invalid_file,
                 fmt::format("cannot read {}: {}; move it away", printable(name_), cause))
        .at({name_});
  };
  const std::optional<platform::FileStatus> status =
      has_folder_ ? disk_->status(path_) : std::nullopt;
  if (!status) {
    return std::nullopt;
  }
  if (!status->regular) {
    throw fail("it is not an ordinary file");
  }
  if (status->size > limits::file_bytes) {
    throw fail(fmt::format("it is larger than the limit of {} MiB", limits::file_bytes >> 20U));
  }
  return disk_->read(path_, 0, status->size);
}

void PartyWriter::expect(const Contents& party) const {
  const std::optional<platform::FileStatus> status = disk_->status(path_);
  if (!party) {
    if (status) {
      throw write_error(name_,
                        "already exists and is left as it is; name another file with --party");
    }
  } else if (status && !status->regular) {
    throw write_error(name_, "is not an ordinary file, so nothing was saved");
  } else if (!status || disk_->read(path_, 0, party->size() + 1) != party) {
    throw write_error(name_, has_changed);
  } else if (!status->writable) {
    throw write_error(name_,
                      "is read-only, so nothing was changed; make it writable, or work on a copy");
  }
}

void PartyWriter::expect_history_size(std::size_t least, std::size_t most) const {
  const std::size_t size = disk_->status(history_path()).value_or(platform::FileStatus{}).size;
  if (size < least || size > most) {
    throw write_error(name_, has_changed);
  }
}

void PartyWriter::with_temporary(std::string_view bytes, const std::filesystem::path& model,
                                 const std::function<void()>& use) {
  bool made = false;
  try {
    disk_->create(temporary(), bytes, model);
    made = true;
    use();
  } catch (const filesystem_error& error) {
    if (!made && error.code() == std::errc::file_exists) {
      throw write_error(name_,
                        fmt::format("is being saved by another call; if there is none, delete {}",
                                    printable(temporary().string())));
    }
    best_effort([&] { disk_->remove(temporary()); });
    throw;
  } catch (...) {
    best_effort([&] { disk_->remove(temporary()); });
    throw;
  }
}

void PartyWriter::replace(const Contents& before, const Contents& after,
                          const HistoryActions& actions) {
  if (after && after->size() > limits::file_bytes) {
    throw write_error(name_,
                      fmt::format("would be larger than the limit of {} MiB, so nothing was saved",
                                  limits::file_bytes >> 20U));
  }
  // A party that comes back takes its permissions from the history, which had them from it.
  const bool revived =
      !before && disk_->status(history_path()).value_or(platform::FileStatus{}).regular;
  with_temporary(after.value_or(""), revived ? history_path() : path_, [&] {
    actions.check();
    try {
      actions.open();
      // An editor takes no lock, so look at the last moment.
      expect(before);
      after ? disk_->rename(temporary(), path_) : disk_->remove(path_);
    } catch (...) {
      best_effort(actions.if_failed);
      throw;
    }
  });
  if (!after) {
    best_effort([&] { disk_->remove(temporary()); });
  }
  if (best_effort([&] { disk_->sync_folder(path_.parent_path()); })) {
    best_effort(actions.if_replaced);
  } else {
    warn(fmt::format(
        "{} is written, but its folder could not be synced: a power cut now may take that back",
        printable(name_)));
  }
}

void PartyWriter::close_record(std::size_t end) {
  if (const auto now = disk_->status(history_path()); now && now->size == end) {
    disk_->append(history_path(), "\n", Sync::later);
  }
}

void PartyWriter::cut_history(std::size_t size) {
  size == 0 ? disk_->remove(history_path()) : disk_->truncate(history_path(), size, Sync::later);
}

Receipt PartyWriter::write(const Contents& before, const History& history, const Record& record) {
  const platform::HeldSignals held;
  expect(before);
  std::size_t file_size = history.file_size();
  if (const auto& upgraded = history.upgraded()) {
    with_temporary(*upgraded, history_path(), [&] {
      expect_history_size(file_size, file_size);
      disk_->rename(temporary(), history_path());
    });
    disk_->sync_folder(path_.parent_path());
    file_size = upgraded->size();
  }
  const std::string text = history.open_record_text(record);
  Receipt receipt{name_, before, record.party, history.size(), history.size() + text.size()};
  const auto open = [&] {
    if (!disk_->status(history_path())) {
      disk_->create(history_path(), text, path_);
      disk_->sync_folder(path_.parent_path());
      return;
    }
    if (history.size() < file_size) {
      disk_->truncate(history_path(), history.size(), Sync::now);
    }
    disk_->append(history_path(), text, Sync::now);
  };
  replace(before, record.party,
          {.check = [&] { expect_history_size(file_size, file_size); },
           .open = open,
           .if_replaced = [&] { close_record(receipt.history_end); },
           .if_failed = [&] { cut_history(receipt.history_begin); }});
  return receipt;
}

Receipt PartyWriter::write_without_history(const Contents& before, const Contents& after) {
  const platform::HeldSignals held;
  expect(before);
  replace(before, after, {});
  return {name_, before, after};
}

void PartyWriter::take_back(const Receipt& receipt) {
  if (receipt.history_begin == receipt.history_end) {
    write_without_history(receipt.after, receipt.before);
    return;
  }
  const platform::HeldSignals held;
  const std::size_t end = receipt.history_end;
  replace(receipt.after, receipt.before,
          {.check = [&] { expect_history_size(end, end + 1); },
           .open = [&] { disk_->truncate(history_path(), end, Sync::now); },
           .if_replaced = [&] { cut_history(receipt.history_begin); },
           .if_failed = [&] { close_record(end); }});
}

}  // namespace rest::store
