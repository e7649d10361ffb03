#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "rest/command_line.hpp"
#include "rest/error.hpp"
#include "rest/report.hpp"
#include "rest/store.hpp"
#include "rest/text.hpp"

/// What a front end needs beyond one rest. Whatever writes a file takes the change back if its
/// result cannot be printed, and must be called with no `Store` held.
namespace rest {

/// What a word that is being typed might become. It may offer more than begin as the word does.
using Completer = std::function<Words(std::string_view typed)>;

/// How the library talks to a front end's user.
struct Console {
  /// Shows a result. Throws `Error` if it cannot.
  std::function<void(std::string_view)> print;
  /// Shows a message, which ends its own lines, apart from the results.
  std::function<void(std::string_view)> tell;
  /// Shows a question and gives the line that answers it; nothing if the input has ended. The
  /// completer may be empty.
  std::function<std::optional<std::string>(std::string_view, const Completer&)> read_answer;
  /// A person both types and reads: no stream is a pipe or a file.
  bool interactive = false;
  Style style;
};

/// `format_error` for a call that was given this target. It looks at the party's files to choose
/// what to advise.
[[nodiscard]] std::string explain_error(const Error& error, CommandTarget target);

/// Writes a new party from edit words, on top of a ready-made one if `example`. With neither, it
/// asks for what the rules need. It never overwrites a file.
void init_party(const Console& console, CommandTarget target, Words words, bool example);

/// Prints the party with the characters in these exports added or refreshed.
void import_party(const Console& console, const CommandTarget& target, const Words& files,
                  bool save);

void undo_steps(const Console& console, const CommandTarget& target, std::size_t count);
void redo_steps(const Console& console, const CommandTarget& target, std::size_t count);
/// Saves the party of any step again, as a new step.
void restore_step(const Console& console, const CommandTarget& target, std::size_t number);

/// Throws `Fault::usage` for what cannot be a step's number.
[[nodiscard]] std::size_t read_step_number(std::string_view typed);
/// The same for "12", "3..7", "3.." or "..7".
[[nodiscard]] StepRange read_step_range(std::string_view typed);

/// Saves a line of the GM's own as a step that leaves the party as it is.
void add_note(const Console& console, const CommandTarget& target, std::string_view text);

struct LogOptions {
  /// These steps, with their reports. Without it, all steps are listed.
  std::optional<StepRange> range;
  bool verbose = false;
  bool json = false;
  Style style;
};

/// What `rest log` prints. Throws `Fault::usage` for a range with no step in it.
[[nodiscard]] std::string read_journal(const CommandTarget& target, const LogOptions& options);
/// The same from the target's store, which is already open.
[[nodiscard]] std::string read_journal(const Store& store, const CommandTarget& target,
                                       const LogOptions& options);

/// Each shipped system, with its procedures.
[[nodiscard]] std::string text_systems(Style style);
/// A line for each of the named rules, or else for the target's. Throws `Fault::invalid_file` with
/// the mistakes of them all.
[[nodiscard]] std::string check_rules(const CommandTarget& target, const Words& names);
/// Writes a rule file that extends the target's rules. `names` may give the file and other rules
/// to extend, in either order.
void create_house_rules(const Console& console, const CommandTarget& target, const Words& names);

}  // namespace rest
