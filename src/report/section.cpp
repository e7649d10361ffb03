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

void Section::add_figure(const std::string& topic, Index who, const std::string& figure) {
  const auto [at, added] = topics_.try_emplace(topic, order_.size());
  if (added) {
    order_.emplace_back(Topic{topic, {}});
  }
  std::get<Topic>(order_[at->second]).figures.emplace_back(who, figure);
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
  for (const auto& entry : order_) {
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
