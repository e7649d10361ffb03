#include <filesystem>

#include <fmt/format.h>

#include "app/campaign.hpp"
#include "app/console.hpp"
#include "report/document.hpp"
#include "rules/naming.hpp"
#include "text/json_write.hpp"
#include "text/suggest.hpp"

namespace rest {

std::string text_systems(Style style) {
  using report::Text;
  report::Document document;
  for (const std::string_view name : shipped_systems()) {
    const Rules rules = load_rules(name);
    document.emplace_back(report::Line{Text(rules->name, report::Role::strong) + ": " +
                                       list_of(names_of(rules->procedures), "and")});
    document.emplace_back(report::Paragraph{.text = std::string(rules->text), .nested = true});
  }
  return render(document, style);
}

std::string check_rules(const CommandTarget& target, const Words& names) {
  const auto verdict = [](const BoundRules& rules) {
    return fmt::format("{}: no mistakes. It has {}.\n", printable(rules.name),
                       list_of(names_of(rules.procedures), "and"));
  };
  std::string verdicts = names.empty() ? verdict(load_target_rules(target)) : "";
  std::string mistakes;
  for (const std::string& name : names) {
    try {
      verdicts += verdict(name == "-" ? compile_rules(read_source(name)) : load_rules(name));
    } catch (const Error& error) {
      mistakes.append(mistakes.empty() ? "" : "\n").append(error.what());
    }
  }
  if (!mistakes.empty()) {
    throw Error(Fault::invalid_file, mistakes);
  }
  return verdicts;
}

void create_house_rules(const Console& console, const CommandTarget& target, const Words& names) {
  // The new file is the name that is neither a system nor there already.
  std::optional<std::string> system = target.rules;
  std::string file = "house.json";
  for (const std::string& name : names) {
    const bool is_system = find_shipped(name) != nullptr ||
                           (names.size() == 2 && !system && std::filesystem::exists(name));
    (is_system ? system.emplace() : file) = name;
  }
  const std::string base = load_target_rules({target.party, system})->name;
  const bool shipped = find_shipped(base) != nullptr;
  const std::string from_here =
      system || shipped
          ? base
          : (app::read_party_file(target).rules_folder(target.file()) / base).string();
  const std::string extends = rules_name_in(std::filesystem::path(file).parent_path(), from_here);

  std::optional<Store> store(std::in_place, file);
  const Receipt receipt =
      store->create_without_history(fmt::format(R"({{
  "format": {},
  "extends": {},
  "title": "House rules",
  "values": {{}},
  "steps": {{}},
  "activities": {{}}
}}
)",
                                                format_version, json::string(extends)));
  app::announce_change(
      console, store, receipt,
      fmt::format("Wrote {}, which extends {}. Put only your differences in it.\n"
                  "  See what there is to change:  {}\n"
                  "  Check your changes:           {}\n"
                  "  Have the party use them:      {}\n",
                  printable(file), printable(base),
                  format_command({"rules", {"export", shipped ? base : "NAME"}}, {}),
                  format_command({"rules", {"check", file}}, {}),
                  format_command({"edit"}, {target.party, file})));
}

}  // namespace rest
