#include "report/grouped_rows.hpp"

#include <algorithm>

#include "text/overloaded.hpp"

namespace rest::report {

void GroupedRows::add_row(Text label, Text text) {
  entries_.emplace_back(Row{std::move(label), std::move(text)});
}

void GroupedRows::add_remark(Index who, const Text& text) {
  const auto [at, added] = remarks_.try_emplace(text.plain(), entries_.size());
  // Something that one character does twice is said twice.
  if (added || std::get<Remark>(entries_[at->second]).characters.back() == who) {
    at->second = entries_.size();
    entries_.emplace_back(Remark{text, {}});
  }
  std::get<Remark>(entries_[at->second]).characters.push_back(who);
}

GroupedRows::Topic& GroupedRows::topic_named(const std::string& name) {
  const auto [at, added] = topics_.try_emplace(name, entries_.size());
  if (added) {
    entries_.emplace_back(Topic{.name = name});
  }
  return std::get<Topic>(entries_[at->second]);
}

void GroupedRows::add_figure(const std::string& topic, Index who, const std::string& figure,
                             bool redundant) {
  Topic& entry = topic_named(topic);
  extend(entry.figures[who], ", ", figure);
  entry.redundant = entry.redundant || redundant;
}

void GroupedRows::add_count(const std::string& topic, const std::string& thing, int count) {
  topic_named(topic).counts[thing] += count;
}

std::string GroupedRows::text_of(const Topic& topic) const {
  OrderedMap<std::string, std::vector<Index>> alike;
  bool has_commas = false;
  for (const auto& [who, figures] : topic.figures) {
    alike[figures].push_back(who);
    has_commas = has_commas || alike[figures].size() > 2 || figures.find(',') != std::string::npos;
  }
  std::string text;
  for (const auto& [thing, count] : topic.counts) {
    extend(text, ", ", thing + " " + std::to_string(count));
  }
  for (const auto& [figures, characters] : alike) {
    extend(text, has_commas ? "; " : ", ", wording_->names(characters) + " " + figures);
  }
  return text;
}

void GroupedRows::write(Document& document, std::string heading) const {
  if (entries_.empty()) {
    return;
  }
  const bool all_redundant = std::ranges::all_of(entries_, [](const auto& entry) {
    return std::holds_alternative<Topic>(entry) && std::get<Topic>(entry).redundant;
  });
  std::map<std::vector<Index>, std::size_t> row_about;
  const Overloaded place{
      [&](const Row& row) { document.emplace_back(row); },
      [&](const Remark& remark) {
        const auto [at, added] = row_about.try_emplace(remark.characters, document.size());
        if (added) {
          document.emplace_back(Row{.label = wording_->subject(remark.characters)});
        }
        add_clause(std::get<Row>(document[at->second]).text, remark.text);
      },
      [&](const Topic& topic) {
        if (all_redundant || !topic.redundant) {
          document.emplace_back(Row{topic.name, text_of(topic)});
        }
      }};
  document.emplace_back(Heading{std::move(heading)});
  for (const auto& entry : entries_) {
    std::visit(place, entry);
  }
}

}  // namespace rest::report
