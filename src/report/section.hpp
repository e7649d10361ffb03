#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "report/groups.hpp"
#include "report/page.hpp"
#include "report/wording.hpp"

namespace rest::report {

/// The lines under one heading. It keeps them few by saying once what holds for several people.
class Section {
 public:
  explicit Section(const Wording& wording) : wording_(&wording) {}

  /// A line of its own.
  void add_line(std::string label, std::string text);
  /// "Mara and Bran: text; more". Those who have the same said of them share a line.
  void add_remark(Index who, const std::string& text);
  /// "Topic: Mara and Bran +5; Tom +7". Each topic has one line.
  void add_figure(const std::string& topic, Index who, const std::string& figure);
  /// The same for what is shown elsewhere too. It is left out if there is anything else to say.
  void add_aside(const std::string& topic, Index who, const std::string& figure);
  /// "Topic: ration 5, water 3". The counts of each thing are added up.
  void add_count(const std::string& topic, const std::string& thing, int count);

  /// Each line stands where the first thing in it was added. With no lines there is no title.
  void write(Page& page, std::string_view title) const;

 private:
  struct Line {
    std::string label;
    std::string text;
  };
  struct Remark {
    std::string text;
    Company company;
  };
  struct Topic {
    std::string name;
    std::vector<std::pair<Index, std::string>> figures;
    Groups<std::int64_t> counts;
    bool aside{};
  };

  Topic& topic_named(const std::string& name);

  [[nodiscard]] std::string figures_of(const Topic& topic) const;

  const Wording* wording_;
  std::vector<std::variant<Line, Remark, Topic>> order_;
  /// Where each text and each topic is in `order_`.
  std::unordered_map<std::string, std::size_t> remarks_;
  std::unordered_map<std::string, std::size_t> topics_;
};

}  // namespace rest::report
