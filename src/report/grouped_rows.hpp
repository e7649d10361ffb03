#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "report/document.hpp"
#include "report/ordered_map.hpp"
#include "report/wording.hpp"

namespace rest::report {

/// The rows under one heading. What holds for several characters is said once.
class GroupedRows {
 public:
  explicit GroupedRows(const Wording& wording) : wording_(&wording) {}

  /// A row of its own.
  void add_row(Text label, Text text);
  /// "Mara and Bran: text; more". Characters with the same remarks share a row.
  void add_remark(Index who, const Text& text);
  /// "Topic: Mara and Bran +5; Tom +7". A `redundant` topic is shown elsewhere too, so it is left
  /// out unless the heading would have nothing else.
  void add_figure(const std::string& topic, Index who, const std::string& figure,
                  bool redundant = false);
  /// "Topic: ration 5, water 3". The counts of each thing are added up.
  void add_count(const std::string& topic, const std::string& thing, int count);

  /// Rows keep the order of the first thing added to each. With no rows there is no heading.
  void write(Document& document, std::string heading) const;

 private:
  struct Remark {
    Text text;
    std::vector<Index> characters;
  };
  struct Topic {
    std::string name;
    std::map<Index, std::string> figures;
    OrderedMap<std::string, std::int64_t> counts;
    bool redundant{};
  };

  Topic& topic_named(const std::string& name);
  [[nodiscard]] std::string text_of(const Topic& topic) const;

  const Wording* wording_;
  std::vector<std::variant<Row, Remark, Topic>> entries_;
  /// Positions in `entries_`.
  std::map<std::string, std::size_t> remarks_;
  std::map<std::string, std::size_t> topics_;
};

}  // namespace rest::report
