#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "rest/command_line.hpp"
#include "rest/party_file.hpp"
#include "rest/rules.hpp"

namespace rest::cli {

/// `--party` and `--rules`.
struct PartyOptions : CommandTarget {
  [[nodiscard]] Flag file_flag();
  void add_flags(Flags& flags);

  [[nodiscard]] std::filesystem::path path() const { return party.value_or("party.json"); }
  [[nodiscard]] bool piped() const { return party == "-"; }
  /// There is no such file.
  [[nodiscard]] bool missing() const;
  /// What the party's `rules` becomes: a path there is relative to the party file.
  [[nodiscard]] std::optional<std::string> rules_to_keep(const PartyFile& file) const;
};

/// A party file, read under its rules.
struct Campaign {
  PartyFile file;
  /// Plans and requests point into the rules, so these must not move.
  std::shared_ptr<const Rules> rules;
  Party party;
  /// For a result document.
  std::string rules_folder;
};

/// The options among any command's arguments.
[[nodiscard]] PartyOptions find_party_options(Words arguments);

/// The file's bytes. If it is missing, the error says how to make one.
[[nodiscard]] Source read_party_source(const PartyOptions& options);

/// The rules that `--rules` or the file names. If neither does, the error lists the shipped
/// systems that have `procedure`, or all of them if that is empty.
[[nodiscard]] Rules load_party_rules(const PartyFile& file, const PartyOptions& options,
                                     std::string_view procedure = "");

[[nodiscard]] Campaign open_campaign(Source source, const PartyOptions& options,
                                     std::string_view procedure = "");

/// The names of the shipped systems that have this procedure.
[[nodiscard]] std::vector<std::string_view> systems_with(std::string_view procedure);

}  // namespace rest::cli
