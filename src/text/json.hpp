#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "rest/source.hpp"

/// Read-only JSON that remembers where each value stands and how it was spelt.
namespace rest::json {

enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

/// One value. A document keeps these in reading order, each followed by what it contains.
struct Node {
  std::string_view key;
  std::string_view text;
  std::uint32_t key_begin = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// This node and all inside it.
  std::uint32_t extent = 1;
  Kind kind = Kind::null;
};

/// A view of a value in a `Document` that outlives it. Iterating gives its members or elements.
class Value {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const Source* source, const Node* node) : source_(source), node_(node) {}

    Value operator*() const { return {source_, node_}; }
    Iterator& operator++() {
      node_ += node_->extent;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

   private:
    const Source* source_ = nullptr;
    const Node* node_ = nullptr;
  };

  Value(const Source* source, const Node* node) : source_(source), node_(node) {}

  [[nodiscard]] Kind kind() const { return node_->kind; }
  [[nodiscard]] bool is(Kind wanted) const { return node_->kind == wanted; }
  /// The key that this value stands under, or nothing in an array.
  [[nodiscard]] std::string_view key() const { return node_->key; }
  /// A string's contents; the spelling of a number, `true`, `false` or `null`.
  [[nodiscard]] std::string_view text() const { return node_->text; }
  /// The value's own bytes in the source.
  [[nodiscard]] std::string_view bytes() const {
    return std::string_view(source_->text).substr(node_->begin, node_->end - node_->begin);
  }
  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] Location where() const { return {source_, node_->begin}; }
  [[nodiscard]] Location key_where() const { return {source_, node_->key_begin}; }

  [[nodiscard]] Iterator begin() const { return {source_, node_ + 1}; }
  [[nodiscard]] Iterator end() const { return {source_, node_ + node_->extent}; }
  [[nodiscard]] bool empty() const { return node_->extent == 1; }

  /// The member whose key folds to `folded_key`.
  [[nodiscard]] std::optional<Value> find(std::string_view folded_key) const;

 private:
  const Source* source_;
  const Node* node_;
};

class Document {
 public:
  /// Throws `Fault::invalid_file`, naming the place and the cause, unless the source is strict
  /// JSON in UTF-8 with no key given twice. A byte-order mark is allowed.
  explicit Document(Source source);

  [[nodiscard]] Value root() const { return {source_.get(), nodes_.data()}; }
  /// Sharing this keeps every `key`, `text` and `Location` valid after the document is gone.
  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }

 private:
  std::shared_ptr<const Source> source_;
  std::vector<Node> nodes_;
};

}  // namespace rest::json
