#include "cli/campaign.hpp"

#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "rest/store.hpp"
#include "rules/naming.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::cli {

namespace fs = std::filesystem;

Flag PartyOptions::file_flag() {
  return {"-p,--party", "FILE", "The party file, or - for standard input. Default: party.json.",
          &party};
}

void PartyOptions::add_flags(Flags& flags) {
  flags.push_back(file_flag());
  flags.push_back({"--rules", "NAME|FILE",
                   "A shipped system or a rule file, in place of the party's.", &rules});
}

std::optional<std::string> PartyOptions::rules_to_keep(const PartyFile& file) const {
  return rules ? std::optional(rules_name_in(file.rules_folder(path()), *rules)) : std::nullopt;
}

bool PartyOptions::missing() const {
  std::error_code ignored;
  return !piped() && fs::status(path(), ignored).type() == fs::file_type::not_found;
}

PartyOptions find_party_options(Words arguments) {
  PartyOptions options;
  Flags flags;
  options.add_flags(flags);
  std::ignore = take_flags(std::move(arguments), flags);
  return options;
}

Source read_party_source(const PartyOptions& options) {
  if (options.missing()) {
    throw missing_party(options.path());
  }
  return read_source(options.path());
}

Rules load_party_rules(const PartyFile& file, const PartyOptions& options,
                       std::string_view procedure) {
  if (options.rules) {
    return load_rules(*options.rules);
  }
  if (const auto name = file.rules_name()) {
    return load_rules(name->text(), file.rules_folder(options.path()), name->where());
  }
  const Names having = systems_with(procedure);
  throw Error(Fault::usage,
              fmt::format("{} names no system; add \"rules\" to it, or give --rules with {}{}",
                          printable(file.source().name),
                          having.empty() ? "" : fmt::format("one that has {}: ", quote(procedure)),
                          list_of(having.empty() ? shipped_systems() : having)))
      .at({file.source().name});
}

Campaign open_campaign(Source source, const PartyOptions& options, std::string_view procedure) {
  PartyFile file(std::move(source));
  auto rules = std::make_shared<const Rules>(load_party_rules(file, options, procedure));
  Party party = file.read(*rules);
  std::string folder = recorded_rules_folder(*rules, file.rules_folder(options.path()));
  return {std::move(file), std::move(rules), std::move(party), std::move(folder)};
}

std::vector<std::string_view> systems_with(std::string_view procedure) {
  std::vector<std::string_view> systems = shipped_systems();
  std::erase_if(systems, [&](std::string_view name) {
    return load_rules(name).find_procedure(fold(procedure)) == nullptr;
  });
  return systems;
}

}  // namespace rest::cli
