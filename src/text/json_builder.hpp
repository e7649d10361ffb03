#pragma once

#include <algorithm>
#include <cstddef>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "rest/id.hpp"
#include "rest/limits.hpp"
#include "text/json.hpp"
#include "text/json_errors.hpp"
#include "text/unicode.hpp"

namespace rest::json {

struct SourceWithStrings : Source {
  /// The contents of strings that have escapes. All others are views of the text.
  std::forward_list<std::string> unescaped;
};

/// Turns a parser's events into nodes. The events carry no offsets, but each is for the next
/// token of text that is valid so far, so the builder steps through the text beside them.
class Builder {
 public:
  Builder(SourceWithStrings& source, std::vector<Node>& nodes)
      : source_(&source),
        text_(source.text),
        nodes_(&nodes),
        begin_(text_.starts_with(byte_order_mark) ? size_of(byte_order_mark) : 0),
        end_(begin_),
        next_backslash_(text_.find('\\')) {
    open_.reserve(limits::nesting);
    nodes.clear();
    source.unescaped.clear();
  }

  /// Where the text that has had no event begins.
  [[nodiscard]] Index position() const { return end_; }

  // Each event gives whether the parser should go on.

  bool null() { return literal(Kind::null, std::string_view("null").size()); }
  bool boolean(bool value) {
    return literal(Kind::boolean, std::string_view(value ? "true" : "false").size());
  }
  bool number(std::size_t bytes) { return literal(Kind::number, bytes); }

  bool string(std::string_view contents) {
    add(Kind::string, take_string(contents));
    return !half_pair_;
  }
  bool key(std::string_view contents) {
    key_ = take_string(contents);
    key_begin_ = begin_;
    return !half_pair_;
  }

  bool open(Kind kind) {
    take(1);
    if (open_.size() == limits::nesting) {
      refuse_limit("this is nested deeper than the limit of {}", limits::nesting);
    }
    open_.push_back(size_of(*nodes_));
    add(kind, {});
    return true;
  }

  bool close() {
    take(1);
    Node& node = (*nodes_)[open_.back()];
    node.extent = size_of(*nodes_) - open_.back();
    node.end = end_;
    open_.pop_back();
    if (node.kind == Kind::object) {
      refuse_repeated_keys({source_, &node});
    }
    return true;
  }

  /// Both parsers take a zero byte for the end, and would hide whatever follows it.
  void finish() const {
    if (const auto more = text_.find_first_not_of(" \t\r\n", end_);
        more != std::string_view::npos) {
      fail_at({source_, static_cast<Index>(more)}, "there is a zero byte after the end; delete it");
    }
  }

  [[noreturn]] void refuse_next_number() {
    take(0);
    fail_at({source_, begin_}, "this number is too large");
  }

  [[noreturn]] void refuse_syntax(std::size_t stopped_at) const {
    throw syntax_error(*source_,
                       {.token_begin = begin_,
                        .token_end = end_,
                        .token_is_key = key_begin_.has_value(),
                        .open_bracket = open_.empty() ? '\0' : text_[(*nodes_)[open_.back()].begin],
                        .stopped_at = std::min(stopped_at, text_.size())});
  }

 private:
  /// Steps to the next token, which has this many bytes.
  void take(std::size_t size) {
    begin_ = end_;
    while (text_[begin_] <= ' ' || text_[begin_] == ',' || text_[begin_] == ':') {
      ++begin_;
    }
    end_ = begin_ + static_cast<Index>(size);
  }

  /// Gives a view of the contents that lives as long as the document.
  std::string_view take_string(std::string_view contents) {
    take(contents.size() + 2);
    if (next_backslash_ >= end_) {
      return {&text_[begin_ + 1], contents.size()};
    }
    end_ = static_cast<Index>(closing_quote(text_, begin_)) + 1;
    next_backslash_ = text_.find('\\', end_);
    half_pair_ = !is_utf8(contents);
    return source_->unescaped.emplace_front(contents);
  }

  [[noreturn]] void refuse_limit(fmt::format_string<std::size_t&> message,
                                 std::size_t limit) const {
    fail_at({source_, begin_}, fmt::format(message, limit));
  }

  /// Adds a node for the token that was just taken.
  void add(Kind kind, std::string_view text) {
    if (nodes_->size() == limits::json_values) {
      refuse_limit("this is more than the limit of {} values", limits::json_values);
    }
    nodes_->push_back({.key = std::exchange(key_, {}),
                       .text = text,
                       .key_begin = std::exchange(key_begin_, std::nullopt).value_or(begin_),
                       .begin = begin_,
                       .end = end_,
                       .kind = kind});
  }

  bool literal(Kind kind, std::size_t size) {
    take(size);
    add(kind, {&text_[begin_], size});
    return true;
  }

  void refuse_repeated_keys(Value object) const {
    const auto refuse_same = [&](const Node& earlier, const Node& later) {
      if (same_text(earlier.key, later.key)) {
        fail_at({source_, later.key_begin},
                fmt::format("duplicate key {}; keep only one", quote(later.key)));
      }
    };
    // Comparing every pair is faster for the usual small object; sorting keeps a huge one fast.
    if (constexpr int few = 16; std::ranges::distance(object) <= few) {
      for (auto later = object.begin(); later != object.end(); ++later) {
        for (auto earlier = object.begin(); earlier != later; ++earlier) {
          refuse_same((*earlier).node(), (*later).node());
        }
      }
      return;
    }
    std::vector<const Node*> members;
    for (const Value member : object) {
      members.push_back(&member.node());
    }
    std::ranges::stable_sort(members, {}, &Node::key);
    for (std::size_t later = 1; later < members.size(); ++later) {
      refuse_same(*members[later - 1], *members[later]);
    }
  }

  SourceWithStrings* source_;
  std::string_view text_;
  std::vector<Node>* nodes_;

  /// The last token that was taken.
  Index begin_;
  Index end_;
  std::size_t next_backslash_;
  /// The last string has half of a \u pair, which RapidJSON 1.1 lets through.
  bool half_pair_ = false;
  /// The key that is waiting for its value.
  std::string_view key_;
  std::optional<Index> key_begin_;
  /// The nodes of the objects and arrays that are not yet closed.
  std::vector<Index> open_;
};

}  // namespace rest::json
