#include <algorithm>
#include <array>
#include <iterator>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "rest/error.hpp"
#include "rules/bound_rules.hpp"
#include "rules/layers.hpp"
#include "rules/reader.hpp"
#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr auto shipped = std::to_array<ShippedFile>({
#include "rule_files.inc"
});

/// A rule file, and the folder that what it extends is found from.
struct Found {
  Source source;
  fs::path folder;
};

Found find_rules(std::string_view name, const fs::path& folder, Location named_at) {
  if (const ShippedFile* const file = find_shipped(name)) {
    return {{fmt::format("{} (built in)", file->name), std::string(file->text)}, {}};
  }
  const fs::path path = (folder / fs::path(trim(name))).lexically_normal();
  std::error_code ignored;
  if (!fs::exists(path, ignored) || fs::is_directory(path, ignored)) {
    const bool is_path = name.find_first_of("./\\") != std::string_view::npos;
    fail_at(named_at, is_path ? fmt::format("there is no rule file {}", printable(path.string()))
                              : fmt::format("unknown system {}{}", quote(name),
                                            suggest(name, shipped_systems())));
  }
  return {read_source(path), path.parent_path()};
}

/// A misspelt "extends" is reported later. Following it keeps all that it brings from being missed.
std::optional<json::Value> extends_of(json::Value root) {
  const auto misspelt = std::ranges::find_if(
      root, [](json::Value member) { return near_miss(fold(member.key()), "extends"); });
  const auto extends = root.find("extends");
  return extends || misspelt == root.end() ? extends : *misspelt;
}

/// The file and all that it extends, the most basic first.
std::vector<json::Document> read_chain(Found found) {
  std::vector<json::Document> files;
  while (true) {
    const json::Document& file = files.emplace_back(std::move(found.source));
    const json::Value root = json::as_object(file.root());
    if (const auto format = root.find("format")) {
      json::check_format(*format, format_version);
    }
    if (file.source()->text == find_shipped(base_rules)->text) {
      break;
    }
    const auto extends = extends_of(root);
    const Location where = extends ? extends->where() : root.where();
    found = find_rules(extends ? json::as_text(*extends) : base_rules, found.folder, where);
    const auto is_found = [&](const json::Document& other) {
      return other.source()->name == found.source.name;
    };
    if (std::ranges::any_of(files, is_found)) {
      fail_at(where, fmt::format("this makes a cycle: {} would extend itself",
                                 printable(found.source.name)));
    }
    if (files.size() > limits::extends_depth) {
      fail_at(where, fmt::format("files extend each other deeper than the limit of {}",
                                 limits::extends_depth));
    }
  }
  std::ranges::reverse(files);
  return files;
}

Rules compile_without(const PartNames& left_out, std::span<const json::Document> files,
                      std::string name) {
  const json::Value root = files.back().root();
  BoundRules rules{.name = std::move(name),
                   .where = root.where(),
                   .has_own_title = root.find("title").has_value()};
  std::ranges::transform(files, std::back_inserter(rules.files), &json::Document::source);
  Diagnostics diagnostics;
  read_rules(merge_files(files, left_out, diagnostics), rules, diagnostics);
  diagnostics.raise();
  if (!left_out.empty() && rules.ruling.empty()) {
    rules.ruling = "A part of the system that this file extends clashes with it, and is left out.";
  }
  return Rules(std::make_shared<const BoundRules>(std::move(rules)));
}

/// An inherited part gives way to a file that is sound without it.
Rules compile_found(Found found, const std::string& name) {
  const std::vector<json::Document> files = read_chain(std::move(found));
  const PartNames displaced = displaced_parts(files);
  try {
    return compile_without(displaced, files, name);
  } catch (const Error&) {
    const PartNames inherited = inherited_parts(files);
    std::vector<PartNames> attempts;
    for (const std::string& part : inherited) {
      attempts.emplace_back(displaced).insert(part);
    }
    for (const std::string& part : inherited) {
      if (!displaced.contains(part)) {
        attempts.emplace_back(inherited).erase(part);
      }
    }
    attempts.push_back(inherited);
    for (const PartNames& left_out : attempts) {
      try {
        return compile_without(left_out, files, name);
      } catch (const Error&) {
        continue;  // The mistakes to report are those of the first attempt.
      }
    }
    throw;
  }
}

}  // namespace

std::span<const ShippedFile> shipped_files() { return shipped; }

std::vector<std::string_view> shipped_systems() {
  std::vector<std::string_view> names;
  for (const ShippedFile& file : shipped) {
    if (file.name != base_rules) {
      names.push_back(file.name);
    }
  }
  return names;
}

const ShippedFile* find_shipped(std::string_view name) {
  // Folding would turn the path "./base" into a name.
  if (name.find_first_of("./\\") != std::string_view::npos) {
    return nullptr;
  }
  const std::string key = fold(name);
  const auto* const found = std::ranges::find_if(
      shipped, [&](const ShippedFile& file) { return fold(file.name) == key; });
  return found == shipped.end() ? nullptr : found;
}

Rules load_rules(std::string_view name, const fs::path& folder, Location named_at) {
  const ShippedFile* const file = find_shipped(name);
  return compile_found(find_rules(name, folder, named_at),
                       std::string(file != nullptr ? file->name : name));
}

Rules compile_rules(Source source, const fs::path& folder) {
  const std::string name = source.name;
  return compile_found({std::move(source), folder}, name);
}

}  // namespace rest
