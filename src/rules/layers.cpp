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

constexpr std::array headings{"$schema"sv, "format"sv, "extends"sv,
                              "title"sv,   "credit"sv, "parts"sv};
constexpr std::array sections{
    "inputs"sv,     "tracks"sv,   "scratch"sv, "values"sv,     "skills"sv,    "items"sv,
    "conditions"sv, "adjust"sv,   "status"sv,  "procedures"sv, "steps"sv,     "activities"sv,
    "resources"sv,  "features"sv, "tables"sv,  "checks"sv,     "abilities"sv, "classes"sv};

bool sections_are_objects(const MergedJson& file, Diagnostics& diagnostics) {
  bool all = true;
  for (const std::string_view name : sections) {
    const MergedJson* const section = file.find(name);
    if (section != nullptr && !section->value.is(json::Kind::object) &&
        !section->value.is(json::Kind::null)) {
      diagnostics.attempt([&] { json::as_object(section->value); });
      all = false;
    }
  }
  return all;
}

/// Whether an entry is meant to be new: it says where it belongs, or its file names it again.
bool is_meant_as_new(const MergedJson& entry) {
  const std::string file = fold(entry.value.where().source->text);
  return file.find(entry.key) != file.rfind(entry.key) ||
         std::ranges::any_of(std::array{"in"sv, "after"sv, "before"sv, "steps"sv},
                             [&](std::string_view key) { return entry.find(key) != nullptr; });
}

/// A slip in the id of what is to be changed would add an entry that nothing uses.
void correct_ids(const MergedJson& merged, MergedJson& file, Diagnostics& diagnostics) {
  for (const auto name : {"inputs"sv, "tracks"sv, "values"sv, "procedures"sv, "steps"sv,
                          "activities"sv, "checks"sv}) {
    const auto section = std::ranges::find(file.members, name, &MergedJson::key);
    if (section == file.members.end()) {
      continue;
    }
    const auto inherited = merged.entries(name);
    for (MergedJson& entry : section->members) {
      const auto meant = std::ranges::find_if(
          inherited, [&](const MergedJson& other) { return near_miss(entry.key, other.key); });
      if (meant != inherited.end() &&
          std::ranges::find(inherited, entry.key, &MergedJson::key) == inherited.end() &&
          !is_meant_as_new(entry)) {
        diagnostics.add(
            entry.value.key_where(),
            fmt::format("there is no {} to {}; did you mean {}?", quote(entry.value.key()),
                        entry.value.is(json::Kind::null) ? "remove" : "change",
                        quote(meant->value.key())));
        entry.key = meant->key;
      }
    }
  }
}

/// A step that is removed leaves the procedures that had it.
void unlist_removed_steps(MergedJson& merged, const MergedJson& file) {
  const MergedJson* const steps = file.find("steps");
  const auto procedures = std::ranges::find(merged.members, "procedures", &MergedJson::key);
  if (steps == nullptr || procedures == merged.members.end()) {
    return;
  }
  for (const MergedJson& step : steps->members) {
    if (!step.value.is(json::Kind::null)) {
      continue;
    }
    for (MergedJson& procedure : procedures->members) {
      const auto list = std::ranges::find(procedure.members, "steps", &MergedJson::key);
      if (list != procedure.members.end()) {
        std::erase_if(list->members,
                      [&](const MergedJson& name) { return fold(name.value.text()) == step.key; });
      }
    }
  }
}

/// Calls `visit` with each member of the object under a key, if there is one.
template <class Visit>
void for_each_under(json::Value parent, std::string_view key, Visit visit) {
  const auto object = parent.is(json::Kind::object) ? parent.find(key) : std::nullopt;
  if (object && object->is(json::Kind::object)) {
    std::ranges::for_each(*object, visit);
  }
}

bool displaces(json::Value file, json::Value part) {
  bool found = false;
  for (const auto section : {"inputs"sv, "activities"sv}) {
    for_each_under(file, section, [&](json::Value own) {
      if (own.is(json::Kind::object) && (section == "inputs" || own.find("in"))) {
        for_each_under(part, section, [&](json::Value inherited) {
          found = found || fold(own.key()) == fold(inherited.key());
        });
      }
    });
  }
  return found;
}

/// Takes the parts out of a file.
std::vector<MergedJson> take_parts(MergedJson& file, Diagnostics& diagnostics) {
  std::vector<MergedJson> parts;
  const auto found = std::ranges::find(file.members, "parts", &MergedJson::key);
  if (found != file.members.end()) {
    diagnostics.attempt([&] {
      json::as_object(found->value);
      for (MergedJson& part : found->members) {
        check_keys(part, {sections}, diagnostics);
        std::erase_if(part.members, [](const MergedJson& member) {
          return member.key == "text" || member.key == "ruling";
        });
        parts.push_back(std::move(part));
      }
    });
    file.members.erase(found);
  }
  return parts;
}

}  // namespace

PartNames inherited_parts(std::span<const json::Document> files) {
  PartNames names;
  for (const json::Document& file : files.first(files.size() - 1)) {
    for_each_under(file.root(), "parts", [&](json::Value part) { names.emplace(part.key()); });
  }
  return names;
}

PartNames displaced_parts(std::span<const json::Document> files) {
  PartNames names;
  for (; !files.empty(); files = files.subspan(1)) {
    for_each_under(files.front().root(), "parts", [&](json::Value part) {
      const auto displaces_it = [&](const json::Document& later) {
        return displaces(later.root(), part);
      };
      if (std::ranges::any_of(files.subspan(1), displaces_it)) {
        names.emplace(part.key());
      }
    });
  }
  return names;
}

MergedJson merge_files(std::span<const json::Document> files, const PartNames& left_out,
                       Diagnostics& diagnostics) {
  MergedJson merged = to_merged_json(files.front().root(), diagnostics);
  if (files.size() > 1) {
    // The base's title and text describe the base alone.
    std::erase_if(merged.members, [](const MergedJson& member) {
      return member.key == "title" || member.key == "text";
    });
  }
  bool readable = true;
  const auto lay = [&](MergedJson& layer) {
    readable = sections_are_objects(layer, diagnostics) && readable;
    if (readable) {
      unlist_removed_steps(merged, layer);
      overlay(merged, std::move(layer), diagnostics);
    }
  };
  for (const json::Document& document : files.subspan(1)) {
    MergedJson file = to_merged_json(document.root(), diagnostics);
    check_keys(file, {headings, sections}, diagnostics);
    std::vector<MergedJson> parts = take_parts(file, diagnostics);
    if (sections_are_objects(file, diagnostics) && readable) {
      correct_ids(merged, file, diagnostics);
    }
    lay(file);
    for (MergedJson& part : parts) {
      if (!left_out.contains(std::string(part.value.key()))) {
        lay(part);
      }
    }
  }
  if (!readable) {
    diagnostics.raise();
  }
  return merged;
}

}  // namespace rest
