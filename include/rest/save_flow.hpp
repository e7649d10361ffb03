#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "rest/app.hpp"
#include "rest/campaign.hpp"
#include "rest/request.hpp"
#include "rest/store.hpp"

namespace rest {

namespace app {
class Dialogue;
}

/// A call, with all else that decides how it turns out.
struct RecordedCall {
  Call call;
  /// Whether each hit die that is offered is spent: "y,y,n".
  std::optional<std::string> more_dice;
};

/// The command that makes this call.
[[nodiscard]] CommandLine to_command(const RecordedCall& recorded);

/// Throws `Fault::refused` unless the party and rule files are as they were when a replay command
/// was given this `--if-state`.
void expect_state(const Campaign& campaign, std::string_view state);

enum class Saving : std::uint8_t { no, yes, if_agreed };
/// `everything` is also choices, rolls and hit dice.
enum class Asking : std::uint8_t { nothing, encounters, everything };

struct SaveOptions {
  Saving saving = Saving::no;
  Asking asking = Asking::nothing;
  /// Print the result document in place of the report.
  bool json = false;
  bool verbose = false;
};

/// Resolves a call, reports the outcome, and saves it or says how to.
///
/// Make it before the party is read. With `Saving::yes` it holds the lock from then on, so that
/// calls made at once take turns, but releases it before it waits for a person.
class SaveFlow {
 public:
  SaveFlow(Console console, CommandTarget target, SaveOptions options);

  void run(const Campaign& campaign, RecordedCall recorded);

 private:
  struct Outcome;

  [[nodiscard]] Outcome settle(app::Dialogue& dialogue, const Campaign& campaign,
                               RecordedCall recorded) const;
  [[nodiscard]] bool confirm(app::Dialogue& dialogue, const Outcome& outcome) const;
  [[nodiscard]] Receipt save(const Outcome& outcome);
  [[nodiscard]] std::string closing_line(const Outcome& outcome, bool saved) const;

  Console console_;
  CommandTarget target_;
  SaveOptions options_;
  std::optional<Store> store_;
};

}  // namespace rest
