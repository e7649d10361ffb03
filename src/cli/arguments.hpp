#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "rest/report.hpp"
#include "rest/request.hpp"

namespace rest::cli {

/// A command line, parsed. Flags are looked up by their long names; one that the command does not
/// have counts as not given. Mistakes throw `Fault::usage`.
class Arguments {
 public:
  /// `line` begins with the name of a command or a procedure. Flags that the command does not have
  /// are kept for `read_call` and `refuse_unknown_flags`.
  explicit Arguments(Words line);
  // The parser's callbacks point to this object.
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;

  [[nodiscard]] const Command& command() const { return *command_; }
  /// As typed. Empty if the command takes none, or none was given.
  [[nodiscard]] const std::string& procedure() const { return procedure_; }
  /// All else that is neither a flag nor its value.
  [[nodiscard]] const Words& words() const { return words_; }

  /// The last that was given.
  [[nodiscard]] std::optional<std::string> value(std::string_view flag) const;
  /// Nothing if the switch was not given.
  [[nodiscard]] std::optional<bool> yes_or_no(std::string_view flag) const;
  [[nodiscard]] bool is_on(std::string_view flag) const { return yes_or_no(flag) == true; }
  [[nodiscard]] CommandTarget target() const { return {value("--party"), value("--rules")}; }
  /// The format that the flags ask for.
  [[nodiscard]] Format format() const;

  /// Makes the campaign's inputs options too, and gives the call that the whole line stands for.
  [[nodiscard]] Call read_call(const Campaign& campaign);

  void refuse_unknown_flags() const;
  void refuse_words_beyond(std::size_t most) const;

 private:
  struct Parser;

  void add_option(const Option& option);
  [[nodiscard]] const Option* find_option(std::string_view name) const;
  void check_joined_value(std::string_view argument) const;
  void parse();
  void parse_run(Words run);
  [[nodiscard]] Error with_help(const std::string& message) const;

  Words line_;
  const Command* command_ = &procedure_command();
  std::vector<Option> options_;
  /// What the options that come from the rules point into.
  std::vector<InputSummary> inputs_;
  std::shared_ptr<Parser> parser_;

  std::string procedure_;
  Words words_;
  Words unknown_flags_;
  std::map<std::string_view, Words> values_;
};

/// A whole number from 1 to `most`. `what` names it in the error.
[[nodiscard]] unsigned read_count(std::string_view what, std::string_view typed, unsigned most);

}  // namespace rest::cli
