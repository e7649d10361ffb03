#include <string>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "import/workings.hpp"
#include "rest/import.hpp"
#include "rest/party_file.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using foundry::Field;

void expect_character(json::Value document) {
  constexpr std::string_view how =
      "in Foundry, right-click a player character and choose Export Data";
  const Field root(document);
  const auto refuse = [&](Location where, std::string_view cause) {
    fail_at(where, fmt::format("{}; {}", cause, how));
  };
  if (!root.is(json::Kind::object)) {
    refuse(document.where(), "this is not a Foundry actor");
  }
  if (root["characters"]) {
    fail_at(root.where(), "this is a party file, not a Foundry actor; name it with --party");
  }
  if (!root["system"] && root["data"] && root["items"]) {
    refuse(root.where(), "this export is from before dnd5e 3, and must be made again");
  }
  if (!root["system"].is(json::Kind::object) || !root["type"]) {
    refuse(root.where(), "this is not a Foundry actor");
  }
  for (const Field& game : {root["_stats.systemId"], root["flags.exportSource.system"]}) {
    if (game && game.text() != "dnd5e") {
      fail_at(game.where(), fmt::format("this actor is for {}, and only dnd5e can be imported",
                                        quote(game.text())));
    }
  }
  if (const Field type = root["type"]; type.text() != "character") {
    refuse(type.where(),
           fmt::format("this is of type {}, not a player character", quote(type.text())));
  }
}

std::string name_of(const Field& root) {
  const Field name = root["name"];
  if (const auto problem = name_problem(Id(name.text()))) {
    fail_at((name ? name : root).where(), *problem + "; rename the actor in Foundry");
  }
  return std::string(name.text());
}

/// Two totals that share a bad bonus are one gap.
void drop_repeats(std::vector<std::string>& gaps) {
  std::unordered_set<std::string> seen;
  std::erase_if(gaps, [&](const std::string& gap) { return !seen.insert(gap).second; });
}

}  // namespace

Actor read_actor(Source source) {
  const json::Document document(std::move(source));
  expect_character(document.root());
  foundry::Workings work{Field(document.root())};
  work.actor.file = document.source()->name;
  work.actor.name = name_of(work.root);
  derive_classes(work);
  derive_scores(work);
  derive_health(work);
  derive_conditions(work);
  derive_training(work);
  derive_slots(work);
  derive_uses(work);
  derive_gear(work);
  drop_repeats(work.actor.gaps);
  return std::move(work.actor);
}

}  // namespace rest
