#include "party/patch.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "text/json_write.hpp"

namespace rest {
namespace {

std::string_view between(json::Value value, std::size_t begin, std::size_t end) {
  return std::string_view(value.where().source->text).substr(begin, end - begin);
}

/// The line break and the indentation at the end of some blanks, or nothing if there is none.
std::string_view new_line_in(std::string_view blanks) {
  const std::size_t line_end = blanks.find_last_of("\r\n");
  if (line_end == std::string_view::npos) {
    return "";
  }
  const std::size_t begin = line_end - (blanks.substr(0, line_end + 1).ends_with("\r\n") ? 1 : 0);
  return blanks.substr(begin, blanks.find_first_not_of(" \t", line_end + 1) - begin);
}

/// The blanks to put before a new last member: those before the present one.
std::string_view blanks_before_last(json::Value container) {
  std::size_t gap_begin = container.node().begin + 1;
  std::string_view gap;
  for (const json::Value member : container) {
    gap = between(container, gap_begin, member.node().key_begin);
    gap_begin = member.node().end;
  }
  const std::size_t comma = gap.find(',');
  if (const std::string_view new_line = new_line_in(gap); !new_line.empty()) {
    return new_line;
  }
  return comma == std::string_view::npos ? " " : gap.substr(comma + 1);
}

/// What the file indents by: how much deeper than the root's end its last member stands.
std::string_view indent_of(json::Value root) {
  const std::string_view inner = new_line_in(blanks_before_last(root));
  const std::string_view outer = new_line_in(root.bytes());
  return inner.size() > outer.size() ? inner.substr(outer.size()) : "  ";
}

/// The text with each line break and each tab replaced. A file of one line has neither.
std::string laid_out(std::string_view text, std::string_view new_line, std::string_view indent) {
  std::string out;
  for (const char c : text) {
    if (c == '\n') {
      out += new_line.empty() ? " " : new_line;
    } else if (c != '\t') {
      out += c;
    } else if (!new_line.empty()) {
      out += indent;
    }
  }
  return out;
}

}  // namespace

void Patch::replace(json::Value value, std::string json) {
  constexpr std::size_t usual_changes = 32;
  splices_.reserve(usual_changes);
  splices_.push_back({value.node().begin, value.node().end, std::move(json)});
}

void Patch::append(json::Value container, std::string_view key, std::string json) {
  const bool member = container.is(json::Kind::object);
  edit_of(container).appended.push_back(member ? json::string(key) + ": " + json : std::move(json));
}

void Patch::erase(json::Value container, json::Value member) {
  edit_of(container).erased.push_back(&member.node());
}

Patch::ContainerEdit& Patch::edit_of(json::Value container) {
  // Kept in file order, where the one wanted is nearly always at the end.
  const auto begin_of = [](const ContainerEdit& each) { return each.container.node().begin; };
  const auto at = std::ranges::lower_bound(containers_, container.node().begin, {}, begin_of);
  const bool known = at != containers_.end() && begin_of(*at) == container.node().begin;
  return known ? *at : *containers_.insert(at, {container});
}

void Patch::splice(ContainerEdit& edit, std::string_view indent) {
  const json::Value container = edit.container;
  const json::Node& outer = container.node();
  std::ranges::sort(edit.erased);
  std::optional<std::uint32_t> first_kept;
  std::uint32_t end = outer.begin + 1;
  for (const json::Value member : container) {
    if (!std::ranges::binary_search(edit.erased, &member.node())) {
      first_kept = first_kept.value_or(member.node().key_begin);
    } else if (first_kept) {
      splices_.push_back({end, member.node().end, ""});
    }
    end = member.node().end;
  }

  // What was empty has no layout to follow; it opens up only for an element of several lines.
  const bool opens_up = container.empty() && !edit.appended.empty() &&
                        edit.appended.front().find('\n') != std::string::npos;
  const std::string closing(
      opens_up ? new_line_in(between(container, root_.node().begin, outer.begin)) : "");
  const std::string blanks =
      closing.empty() ? std::string(blanks_before_last(container)) : closing + std::string(indent);
  std::string added;
  for (const std::string& text : edit.appended) {
    added += (first_kept || !added.empty() ? "," + blanks : "") +
             laid_out(text, new_line_in(blanks), indent);
  }

  if (first_kept) {
    splices_.push_back({(*container.begin()).node().key_begin, *first_kept, ""});
    splices_.push_back({end, end, std::move(added)});
  } else if (container.empty() || added.empty()) {
    const std::string padding = container.is(json::Kind::object) && !added.empty() ? " " : "";
    splices_.push_back({outer.begin + 1, outer.end - 1,
                        closing.empty() ? padding + added + padding : blanks + added + closing});
  } else {
    splices_.push_back({(*container.begin()).node().key_begin, end, std::move(added)});
  }
}

std::string Patch::apply() && {
  const std::string_view indent = containers_.empty() ? "" : indent_of(root_);
  for (ContainerEdit& edit : containers_) {
    splice(edit, indent);
  }
  std::ranges::sort(splices_, {},
                    [](const Splice& each) { return std::pair(each.begin, each.end); });
  std::string out;
  out.reserve(root_.bytes().size() + (root_.bytes().size() / 4));
  std::uint32_t done = root_.node().begin;
  for (const Splice& each : splices_) {
    out.append(between(root_, done, each.begin)).append(each.text);
    done = each.end;
  }
  out.append(between(root_, done, root_.node().end));
  return out;
}

}  // namespace rest
