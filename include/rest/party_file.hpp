#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rest/field_ref.hpp"
#include "rest/party.hpp"
#include "rest/rules.hpp"
#include "rest/source.hpp"

namespace rest {

struct PartyJson;

/// A party file, or a result document with a party in it. It keeps the original bytes, so that
/// writing changes only the values that changed. Mistakes throw `Fault::invalid_file`.
class PartyFile {
 public:
  struct RulesName {
    std::string_view text;
    Location where;
  };

  explicit PartyFile(Source source);
  /// A party that is part of a larger document.
  explicit PartyFile(PartyJson json);

  /// A file with no characters yet.
  [[nodiscard]] static PartyFile blank(std::string_view rules);

  /// The file's `rules`, which must be loaded before the rest can be read.
  [[nodiscard]] std::optional<RulesName> rules_name() const;

  /// The folder that a path in `rules` is relative to, if this was read from `path` ("-" or empty
  /// for no file). That is the folder of the file that any link leads to, or the one that a result
  /// document records.
  [[nodiscard]] std::filesystem::path rules_folder(const std::filesystem::path& path) const;

  [[nodiscard]] Party read(const BoundRules& rules) const;

  /// The party's JSON with the differences from `before`, which `read` gave, spliced in.
  [[nodiscard]] std::string party_json(const BoundRules& rules, const Party& before,
                                       const Party& after) const;
  /// The whole file, with that JSON in the party's place.
  [[nodiscard]] std::string with_party(std::string_view json) const;

  [[nodiscard]] const Source& source() const;

 private:
  std::shared_ptr<const PartyJson> json_;
};

/// A character with nothing but a name, and room for what the rules track.
[[nodiscard]] Character new_character(const BoundRules& rules, std::string_view name);

/// Why no character can have this name; nothing if one can.
[[nodiscard]] std::optional<std::string> name_problem(const Id& name);

/// A number's path in the file, as the file spells it: "hp", "hit_dice.d8", "stock.ration".
[[nodiscard]] std::string field_name(const BoundRules& rules, const Party& party, FieldRef ref);

/// A number as JSON: 2.5 for five half points, `true` for a condition, `"d8"` for a usage die.
[[nodiscard]] std::string field_json(Field field, int value);

}  // namespace rest
