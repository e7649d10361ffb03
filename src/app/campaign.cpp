#include "app/campaign.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "rest/request.hpp"
#include "rest/store.hpp"
#include "rules/naming.hpp"
#include "text/suggest.hpp"

namespace rest {
namespace {

Rules load_party_rules(const PartyFile& file, const CommandTarget& target,
                       std::string_view procedure = "") {
  if (target.rules) {
    return load_rules(*target.rules);
  }
  if (const auto name = file.rules_name()) {
    return load_rules(name->text, file.rules_folder(target.file()), name->where);
  }
  const Names having = systems_with(procedure);
  throw Error(Fault::usage,
              fmt::format("{} names no system; add \"rules\" to it, or give --rules with {}{}",
                          printable(file.source().name),
                          having.empty() ? "" : fmt::format("one that has {}: ", quote(procedure)),
                          list_of(having.empty() ? shipped_systems() : having)))
      .at({file.source().name});
}

/// Throws unless a shipped system has this procedure, and suggests one that does or a command.
void refuse_unknown_command(std::string_view word, Names commands) {
  if (!systems_with(word).empty()) {
    return;
  }
  std::vector<Rules> shipped;
  for (const std::string_view system : shipped_systems()) {
    std::ranges::copy(names_of(shipped.emplace_back(load_rules(system))->procedures),
                      std::back_inserter(commands));
  }
  const std::string fix = did_you_mean(word, commands);
  throw Error(Fault::usage, fmt::format("unknown command {}{}", quote(word),
                                        fix.empty() ? "; see rest --help" : fix));
}

}  // namespace

bool app::party_is_missing(const CommandTarget& target) {
  std::error_code ignored;
  return !target.piped() && std::filesystem::status(target.file(), ignored).type() ==
                                std::filesystem::file_type::not_found;
}

PartyFile app::read_party_file(const CommandTarget& target) {
  if (party_is_missing(target)) {
    throw missing_party(target.file());
  }
  return PartyFile(read_source(target.file()));
}

Campaign app::read_campaign(PartyFile file, const CommandTarget& target,
                            std::string_view procedure) {
  const auto rules = load_party_rules(file, target, procedure);
  const std::filesystem::path folder = file.rules_folder(target.file());
  Party party = file.read(*rules);
  return {std::move(file), rules, std::move(party), recorded_rules_folder(*rules, folder),
          target.rules ? std::optional(rules_name_in(folder, *target.rules)) : std::nullopt};
}

std::optional<Campaign> app::try_open_campaign(const CommandTarget& target) try {
  std::error_code ignored;
  if (target.piped() || !std::filesystem::is_regular_file(target.file(), ignored)) {
    return std::nullopt;
  }
  return open_campaign(target);
} catch (const Error&) {
  return std::nullopt;
}

Campaign open_campaign(const CommandTarget& target) {
  return app::read_campaign(app::read_party_file(target), target);
}

Campaign open_campaign(const CommandTarget& target, std::string_view procedure,
                       const Names& commands) {
  if (!target.party && !target.rules && app::party_is_missing(target)) {
    refuse_unknown_command(procedure, commands);
  }
  Campaign campaign = app::read_campaign(app::read_party_file(target), target, procedure);
  const BoundRules& rules = *campaign.rules;
  if (rules.find_procedures(procedure).empty() &&
      did_you_mean(procedure, names_of(rules.procedures)).empty() &&
      !did_you_mean(procedure, commands).empty()) {
    refuse_unknown_command(procedure, commands);
  }
  require_procedures(rules, procedure);
  return campaign;
}

Rules load_target_rules(const CommandTarget& target) {
  if (target.rules) {
    return load_rules(*target.rules);
  }
  if (!target.party && app::party_is_missing(target)) {
    throw Error(Fault::usage,
                fmt::format("say which rules: {}, or a rule file", list_of(shipped_systems())))
        .at({target.file()});
  }
  return load_party_rules(app::read_party_file(target), target);
}

std::optional<Rules> try_load_target_rules(const CommandTarget& target) {
  if (target.rules) {
    return load_rules(*target.rules);
  }
  try {
    return target.piped() ? std::nullopt : std::optional(load_target_rules(target));
  } catch (const Error&) {
    return std::nullopt;
  }
}

Names systems_with(std::string_view procedure) {
  Names systems = shipped_systems();
  std::erase_if(systems, [&](std::string_view name) {
    return load_rules(name)->find_procedures(procedure).empty();
  });
  return systems;
}

}  // namespace rest
