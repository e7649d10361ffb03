#include "rules/layers.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "text/json_read.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

using namespace std::string_view_literals;

constexpr std::array headings{"$schema"sv, "format"sv, "extends"sv, "title"sv, "credit"sv};
constexpr std::array sections{"inputs"sv, "tracks"sv,     "scratch"sv,    "values"sv,
                              "skills"sv, "items"sv,      "conditions"sv, "adjust"sv,
                              "status"sv, "procedures"sv, "steps"sv,      "activities"sv};

bool sections_are_objects(const Outline& file, Mistakes& mistakes) {
  bool all = true;
  for (const std::string_view name : sections) {
    const Outline* const section = file.find(name);
    if (section != nullptr && !section->value.is(json::Kind::object) &&
        !section->value.is(json::Kind::null)) {
      mistakes.attempt([&] { json::as_object(section->value); });
      all = false;
    }
  }
  return all;
}

/// Whether an entry is meant to be new: it says where it belongs, or its file names it again.
bool is_meant_as_new(const Outline& entry) {
  const std::string file = fold(entry.value.where().source->text);
  return file.find(entry.key) != file.rfind(entry.key) ||
         std::ranges::any_of(std::array{"in"sv, "after"sv, "before"sv, "steps"sv},
                             [&](std::string_view key) { return entry.find(key) != nullptr; });
}

/// A slip in the id of what is to be changed would add an entry that nothing uses.
void correct_ids(const Outline& merged, Outline& file, Mistakes& mistakes) {
  for (const auto name :
       {"inputs"sv, "tracks"sv, "values"sv, "procedures"sv, "steps"sv, "activities"sv}) {
    const auto section = std::ranges::find(file.members, name, &Outline::key);
    if (section == file.members.end()) {
      continue;
    }
    const auto inherited = merged.entries(name);
    for (Outline& entry : section->members) {
      const auto meant = std::ranges::find_if(
          inherited, [&](const Outline& other) { return near_miss(entry.key, other.key); });
      if (meant != inherited.end() &&
          std::ranges::find(inherited, entry.key, &Outline::key) == inherited.end() &&
          !is_meant_as_new(entry)) {
        mistakes.add(entry.value.key_where(),
                     fmt::format("there is no {} to {}; did you mean {}?", quote(entry.value.key()),
                                 entry.value.is(json::Kind::null) ? "remove" : "change",
                                 quote(meant->value.key())));
        entry.key = meant->key;
      }
    }
  }
}

/// A step that is removed leaves the procedures that had it.
void unlist_removed_steps(Outline& merged, const Outline& file) {
  const Outline* const steps = file.find("steps");
  const auto procedures = std::ranges::find(merged.members, "procedures", &Outline::key);
  if (steps == nullptr || procedures == merged.members.end()) {
    return;
  }
  for (const Outline& step : steps->members) {
    if (!step.value.is(json::Kind::null)) {
      continue;
    }
    for (Outline& procedure : procedures->members) {
      const auto list = std::ranges::find(procedure.members, "steps", &Outline::key);
      if (list != procedure.members.end()) {
        std::erase_if(list->members,
                      [&](const Outline& name) { return fold(name.value.text()) == step.key; });
      }
    }
  }
}

}  // namespace

Outline merge_files(std::span<const json::Document> files, Mistakes& mistakes) {
  Outline merged = outline_of(files.front().root(), mistakes);
  if (files.size() > 1) {
    // The base's title and text describe the base alone.
    std::erase_if(merged.members, [](const Outline& member) {
      return member.key == "title" || member.key == "text";
    });
  }
  bool readable = true;
  for (const json::Document& document : files.subspan(1)) {
    Outline file = outline_of(document.root(), mistakes);
    check_keys(file, {headings, sections}, mistakes);
    readable = sections_are_objects(file, mistakes) && readable;
    if (readable) {
      correct_ids(merged, file, mistakes);
      unlist_removed_steps(merged, file);
      overlay(merged, std::move(file), mistakes);
    }
  }
  if (!readable) {
    mistakes.raise();
  }
  return merged;
}

}  // namespace rest
