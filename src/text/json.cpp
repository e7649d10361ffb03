#include "rest/json.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "rest/id.hpp"
#include "text/json_feed.hpp"
#include "text/json_syntax.hpp"
#include "text/json_write.hpp"
#include "text/unicode.hpp"

namespace rest::json {
namespace {

/// Turns nlohmann's SAX events into nodes.
class Builder {
 public:
  Builder(const Source& source, std::vector<Node>& nodes, std::forward_list<std::string>& unescaped)
      : source_(&source),
        text_(source.text),
        feed_(source.text),
        nodes_(&nodes),
        unescaped_(&unescaped) {}

  void build() {
    if (constexpr std::string_view order_mark = "\xef\xbb\xbf"; text_.starts_with(order_mark)) {
      done_ = size_of(order_mark);
    }
    nlohmann::json::sax_parse(feed_.begin(), feed_.end(), this);
    // nlohmann takes a zero byte for the end, and would hide whatever follows it.
    if (const auto more = text_.find_first_not_of(" \t\r\n", done_);
        more != std::string_view::npos) {
      fail_at({source_, static_cast<Index>(more)}, "there is a zero byte after the end; delete it");
    }
  }

  bool null() { return literal(Kind::null); }
  bool boolean(bool /*value*/) { return literal(Kind::boolean); }
  bool number_integer(std::int64_t /*value*/) { return literal(Kind::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return literal(Kind::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return literal(Kind::number); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }

  bool string(const std::string& contents) {
    Node& node = add(Kind::string);
    node.text = take_string(node.begin, contents);
    node.end = done_;
    return true;
  }

  bool key(const std::string& contents) {
    key_begin_ = token_begin();
    key_ = take_string(*key_begin_, contents);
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

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    if (constexpr int number_overflow = 406; error.id == number_overflow) {
      fail_at({source_, token_begin()}, "this number is too large");
    }
    fail_syntax(*source_, done_, std::min(feed_.position_of(read - 1), text_.size()));
  }

 private:
  [[nodiscard]] Index position() const { return static_cast<Index>(feed_.position()); }

  [[nodiscard]] Index token_begin() const {
    Index at = done_;
    while (text_[at] <= ' ' || text_[at] == ',' || text_[at] == ':') {
      ++at;
    }
    return at;
  }

  Node& add(Kind kind) {
    const Index begin = token_begin();
    if (nodes_->size() == nodes_->capacity()) {
      make_room(begin);
    }
    nodes_->push_back({.key = std::exchange(key_, {}),
                       .key_begin = std::exchange(key_begin_, std::nullopt).value_or(begin),
                       .begin = begin,
                       .kind = kind});
    return nodes_->back();
  }

  void make_room(Index at) {
    if (nodes_->size() >= limits::json_values) {
      fail_at({source_, at},
              fmt::format("this is more than the limit of {} values", limits::json_values));
    }
    nodes_->reserve(std::min((nodes_->size() + 1) * 2, limits::json_values));
  }

  bool literal(Kind kind) {
    Node& node = add(kind);
    // The parser has read on to find where a number ends, so its position is no guide.
    const auto continues = [](char c) {
      return (c >= '0' && c <= '9') || c == '.' || c == 'e' || c == 'E' || c == '+' || c == '-';
    };
    done_ = kind == Kind::number ? node.begin : position();
    while (kind == Kind::number && done_ < position() && continues(text_[done_])) {
      ++done_;
    }
    node.end = done_;
    node.text = text_.substr(node.begin, node.end - node.begin);
    return true;
  }

  std::string_view take_string(Index begin, const std::string& contents) {
    done_ = position();
    // Every escape is longer than what it stands for, and a plain string comes with no contents.
    if (const std::size_t size = done_ - begin - 2; contents.empty() || size == contents.size()) {
      return text_.substr(begin + 1, size);
    }
    return unescaped_->emplace_front(contents);
  }

  bool open(Kind kind) {
    const Node& node = add(kind);
    if (open_.size() == limits::nesting) {
      fail_at({source_, node.begin},
              fmt::format("this is nested deeper than the limit of {}", limits::nesting));
    }
    open_.push_back(size_of(*nodes_) - 1);
    done_ = node.begin + 1;
    return true;
  }

  Value close() {
    Node& node = (*nodes_)[open_.back()];
    node.extent = size_of(*nodes_) - open_.back();
    node.end = done_ = position();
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

  const Source* source_;
  std::string_view text_;
  Feed feed_;
  std::vector<Node>* nodes_;
  std::forward_list<std::string>* unescaped_;

  /// The end of the last token that was handled.
  Index done_ = 0;
  std::string_view key_;
  std::optional<Index> key_begin_;
  std::vector<Index> open_;
  std::vector<const Node*> members_;
};

}  // namespace

Document::Document(Source source) : source_(std::make_shared<const Source>(std::move(source))) {
  constexpr std::size_t usual_bytes_in_a_value = 8;
  nodes_.reserve(std::min(source_->text.size() / usual_bytes_in_a_value, limits::json_values));
  Builder(*source_, nodes_, unescaped_).build();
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
