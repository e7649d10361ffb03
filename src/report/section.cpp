#include "report/section.hpp"

#include <algorithm>
#include <map>

#include "text/overloaded.hpp"

namespace rest::report {

void Section::add_line(std::string label, std::string text) {
  order_.emplace_back(Line{std::move(label), std::move(text)});
}

void Section::add_remark(Index who, const std::string& text) {
  const auto [at, added] = remarks_.try_emplace(text, order_.size());
  // Something that one person does twice is said twice.
  if (added || std::get<Remark>(order_[at->second]).company.back() == who) {
    at->second = order_.size();
    order_.emplace_back(Remark{text, {}});
  }
  std::get<Remark>(order_[at->second]).company.push_back(who);
}

Section::Topic& Section::topic_named(const std::string& name) {
  const auto [at, added] = topics_.try_emplace(name, order_.size());
  if (added) {
    order_.emplace_back(Topic{.name = name});
  }
  return std::get<Topic>(order_[at->second]);
}

void Section::add_figure(const std::string& topic, Index who, const std::string& figure) {
  topic_named(topic).figures.emplace_back(who, figure);
}

void Section::add_aside(const std::string& topic, Index who, const std::string& figure) {
  add_figure(topic, who, figure);
  topic_named(topic).aside = true;
}

void Section::add_count(const std::string& topic, const std::string& thing, int count) {
  topic_named(topic).counts[thing] += count;
}

std::string Section::figures_of(const Topic& topic) const {
  std::map<Index, std::string> by_person;
  for (const auto& [who, figure] : topic.figures) {
    extend(by_person[who], ", ", figure);
  }
  Groups<Company> alike;
  bool lists = false;
  for (const auto& [who, figures] : by_person) {
    alike[figures].push_back(who);
    lists = lists || alike[figures].size() > 2 || figures.find(',') != std::string::npos;
  }
  std::string text;
  for (const auto& [thing, count] : topic.counts) {
    extend(text, ", ", thing + " " + std::to_string(count));
  }
  for (const auto& [figures, company] : alike) {
    extend(text, lists ? "; " : ", ", wording_->names(company) + " " + figures);
  }
  return text;
}

void Section::write(Page& page, std::string_view title) const {
  if (order_.empty()) {
    return;
  }
  page.heading(title);
  std::vector<Line> lines;
  std::map<Company, std::size_t> line_about;
  const auto place_remark = [&](const Remark& remark) {
    const auto [at, added] = line_about.try_emplace(remark.company, lines.size());
    if (added) {
      lines.push_back({wording_->subject(remark.company), ""});
    }
    std::string& text = lines[at->second].text;
    extend(text, text.ends_with('.') ? " " : "; ", remark.text);
  };
  const auto is_aside = [](const auto& entry) {
    return std::holds_alternative<Topic>(entry) && std::get<Topic>(entry).aside;
  };
  const bool only_asides = std::ranges::all_of(order_, is_aside);
  for (const auto& entry : order_) {
    if (is_aside(entry) && !only_asides) {
      continue;
    }
    std::visit(
        Overloaded{[&](const Line& line) { lines.push_back(line); }, place_remark,
                   [&](const Topic& topic) { lines.push_back({topic.name, figures_of(topic)}); }},
        entry);
  }
  for (const Line& line : lines) {
    page.entry(line.label, line.text);
  }
}

}  // namespace rest::report
