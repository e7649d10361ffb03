#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/campaign.hpp"
#include "cli/play.hpp"
#include "rest/engine.hpp"
#include "rest/store.hpp"

namespace rest::cli {

enum class Saving : std::uint8_t { no, yes, if_agreed };

/// What `--save` and `--dry-run` ask for.
[[nodiscard]] Saving saving_for(std::optional<bool> save, bool dry_run, Saving with_neither);

/// `--if-state`, which a command that replays an outcome carries.
[[nodiscard]] Flag state_flag(std::optional<std::string>& state);

/// Throws `Fault::refused` if `--if-state` was given and the campaign is in another state.
void expect_state(const Campaign& campaign, const std::optional<std::string>& state);

/// Reports an outcome, and saves it or says how to. Make it before the party is read: if it is to
/// save, it holds the lock from then on, so that calls made at once take turns.
class Keeper {
 public:
  Keeper(PartyOptions options, Saving saving, bool json);

  /// Lets others save. If one does, this call will not.
  void unlock() { store_.reset(); }

  void finish(const Campaign& campaign, const Script& script, const Result& result);

 private:
  struct Outcome;

  [[nodiscard]] bool agreed(const Outcome& outcome) const;
  [[nodiscard]] Receipt save(const Outcome& outcome);
  [[nodiscard]] Error with_retry(const Error& error, const Script& script) const;
  [[nodiscard]] std::string closing(const Outcome& outcome, bool saved) const;

  PartyOptions options_;
  Saving saving_;
  bool json_;
  std::optional<Store> store_;
};

/// Unlocks the store, and passes on its warnings.
void close_store(std::optional<Store>& store);

}  // namespace rest::cli
