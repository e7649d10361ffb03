#include "text/json.hpp"

#include <algorithm>
#include <forward_list>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "rest/id.hpp"
#include "text/json_errors.hpp"
#include "text/json_write.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

struct SourceWithStrings : Source {
  /// The contents of strings that have escapes. All others are views of the text.
  std::forward_list<std::string> unescaped;
};

/// Turns nlohmann's SAX events into nodes. The events carry no offsets, but each is for the next
/// token of text that is valid so far, so the builder steps through the text beside them.
class Builder {
 public:
  Builder(SourceWithStrings& source, std::vector<Node>& nodes)
      : source_(&source), text_(source.text), nodes_(&nodes) {}

  void build() {
    begin_ = end_ = text_.starts_with(byte_order_mark) ? size_of(byte_order_mark) : 0;
    nlohmann::json::sax_parse(text_.begin(), text_.end(), this);
    // nlohmann takes a zero byte for the end, and would hide whatever follows it.
    if (const auto more = text_.find_first_not_of(" \t\r\n", end_);
        more != std::string_view::npos) {
      fail_at({source_, static_cast<Index>(more)}, "there is a zero byte after the end; delete it");
    }
  }

  bool null() { return literal(Kind::null, std::string_view("null").size()); }
  bool boolean(bool value) {
    return literal(Kind::boolean, std::string_view(value ? "true" : "false").size());
  }
  bool number_integer(std::int64_t value) {
    // Only "-0" is both signed and not negative.
    return literal(Kind::number, value == 0 ? 2 : fmt::format_int(value).size());
  }
  bool number_unsigned(std::uint64_t value) {
    return literal(Kind::number, fmt::format_int(value).size());
  }
  bool number_float(double /*value*/, const std::string& spelling) {
    return literal(Kind::number, spelling.size());
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }

  bool string(const std::string& contents) {
    add(Kind::string, take_string(contents));
    return true;
  }
  bool key(const std::string& contents) {
    key_ = take_string(contents);
    key_begin_ = begin_;
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() {
    refuse_repeated_keys(close());
    return true;
  }
  bool end_array() {
    close();
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    if (constexpr int number_overflow = 406; error.id == number_overflow) {
      take(0);
      fail_at({source_, begin_}, "this number is too large");
    }
    throw syntax_error(*source_,
                       {.token_begin = begin_,
                        .token_end = end_,
                        .token_is_key = key_begin_.has_value(),
                        .open_bracket = open_.empty() ? '\0' : text_[(*nodes_)[open_.back()].begin],
                        .stopped_at = std::min(bytes_read - 1, text_.size())});
  }

 private:
  /// Steps to the next token, which has this many bytes.
  std::string_view take(std::size_t size) {
    const auto starts_token = [](char c) { return c > ' ' && c != ',' && c != ':'; };
    begin_ = static_cast<Index>(std::find_if(text_.begin() + end_, text_.end(), starts_token) -
                                text_.begin());
    end_ = begin_ + static_cast<Index>(size);
    return text_.substr(begin_, size);
  }

  /// Gives a view of the contents that lives as long as the document.
  std::string_view take_string(const std::string& contents) {
    const std::string_view inside = take(contents.size() + 2).substr(1, contents.size());
    if (inside.find('\\') == std::string_view::npos) {
      return inside;
    }
    end_ = static_cast<Index>(closing_quote(text_, begin_)) + 1;
    return source_->unescaped.emplace_front(contents);
  }

  /// Adds a node for the token that was just taken.
  void add(Kind kind, std::string_view text) {
    if (nodes_->size() == limits::json_values) {
      fail_at({source_, begin_},
              fmt::format("this is more than the limit of {} values", limits::json_values));
    }
    nodes_->push_back({.key = std::exchange(key_, {}),
                       .text = text,
                       .key_begin = std::exchange(key_begin_, std::nullopt).value_or(begin_),
                       .begin = begin_,
                       .end = end_,
                       .kind = kind});
  }

  bool literal(Kind kind, std::size_t size) {
    add(kind, take(size));
    return true;
  }

  bool open(Kind kind) {
    take(1);
    if (open_.size() == limits::nesting) {
      fail_at({source_, begin_},
              fmt::format("this is nested deeper than the limit of {}", limits::nesting));
    }
    open_.push_back(size_of(*nodes_));
    add(kind, {});
    return true;
  }

  Value close() {
    take(1);
    Node& node = (*nodes_)[open_.back()];
    node.extent = size_of(*nodes_) - open_.back();
    node.end = end_;
    open_.pop_back();
    return {source_, &node};
  }

  void refuse_repeated_keys(Value object) {
    members_.clear();
    for (const Value member : object) {
      members_.push_back(&member.node());
    }
    // Sorting keeps a huge object fast; comparing every pair is faster for the usual small one.
    constexpr std::size_t few = 16;
    const bool sorted = members_.size() > few;
    if (sorted) {
      std::ranges::stable_sort(members_, {}, &Node::key);
    }
    for (std::size_t later = 1; later < members_.size(); ++later) {
      const Node& member = *members_[later];
      for (std::size_t earlier = sorted ? later - 1 : 0; earlier < later; ++earlier) {
        if (same_text(members_[earlier]->key, member.key)) {
          fail_at({source_, member.key_begin},
                  fmt::format("duplicate key {}; keep only one", quote(member.key)));
        }
      }
    }
  }

  SourceWithStrings* source_;
  std::string_view text_;
  std::vector<Node>* nodes_;

  /// The last token that was taken.
  Index begin_ = 0;
  Index end_ = 0;
  /// The key that is waiting for its value.
  std::string_view key_;
  std::optional<Index> key_begin_;
  /// The nodes of the objects and arrays that are not yet closed.
  std::vector<Index> open_;
  std::vector<const Node*> members_;
};

}  // namespace

Document::Document(Source source) {
  constexpr std::size_t usual_bytes_in_a_value = 8;
  nodes_.reserve(std::min(source.text.size() / usual_bytes_in_a_value, limits::json_values));
  const auto owned = std::make_shared<SourceWithStrings>(SourceWithStrings{std::move(source), {}});
  Builder(*owned, nodes_).build();
  source_ = owned;
}

std::optional<Value> Value::find(std::string_view folded_key) const {
  if (is(Kind::object)) {
    for (const Value member : *this) {
      if (fold(member.key()) == folded_key) {
        return member;
      }
    }
  }
  return std::nullopt;
}

void append_escaped(std::string& out, std::string_view text) {
  out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace rest::json
