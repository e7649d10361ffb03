#include <cstdint>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "report/section.hpp"
#include "report/trek.hpp"
#include "text/overloaded.hpp"

namespace rest::report {
namespace {

/// How one step or activity went.
struct Record {
  Scene scene;
  std::int64_t checks = 0;
  std::int64_t successes = 0;
  std::int64_t skips = 0;
};

struct Flow {
  std::int64_t gained = 0;
  std::int64_t used = 0;
  /// The day since which the stock has had none.
  std::optional<int> out_since;
};

class Totals {
 public:
  Totals(const Wording& wording, const Result& result) : wording_(&wording), result_(&result) {}

  void add(const Event& event) {
    std::visit(Overloaded{[&](const event::Check& check) {
                            if (check.dc) {
                              Record& record = record_of(event.scene);
                              ++record.checks;
                              record.successes += check.success() ? 1 : 0;
                            }
                          },
                          [&](const event::Skipped&) { ++record_of(event.scene).skips; },
                          [&](const event::Encounter& encounter) {
                            ++encounters_;
                            surprises_ += encounter.surprised.count > 0 ? 1 : 0;
                          },
                          [&](const event::Change& change) { add_change(change, event.day); },
                          [](const auto&) {}},
               event.what);
  }

  void fill(Section& section) const {
    const auto add = [&](const char* label, const std::string& text) {
      if (!text.empty()) {
        section.add_line(label, text);
      }
    };
    if (encounters_ > 0) {
      add("Encounters",
          std::to_string(encounters_) +
              (surprises_ > 0 ? fmt::format(", {} with someone surprised", surprises_) : ""));
    }
    std::string checks;
    std::string skips;
    for (const Record& record : records_) {
      const std::string name = rule_name(record.scene);
      if (record.checks > 0) {
        extend(checks, ", ", fmt::format("{} {} of {}", name, record.successes, record.checks));
      }
      if (record.skips > 0) {
        extend(skips, ", ", name + " " + counted(record.skips, "time"));
      }
    }
    add("Checks passed", checks);
    add("Skipped", skips);
    add("Gained", flows(&Flow::gained));
    add("Used", flows(&Flow::used));
    add("The stock ran out", shortages());
  }

 private:
  Record& record_of(const Scene& scene) {
    const auto [at, added] = places_.try_emplace({scene.step, scene.activity}, records_.size());
    if (added) {
      records_.push_back({.scene = scene});
    }
    return records_[at->second];
  }

  void add_change(const event::Change& change, int day) {
    const Place place = change.place;
    if (place.part == Part::item_count) {
      const Item& item = result_->after.items_of(place.owner)[place.index];
      const ItemRule* supply = as_supply(wording_->rules(), item);
      Flow& flow = items_[supply != nullptr ? supply->id.text : item.id.text];
      const int by = change.to - change.from.value_or(0);
      (by > 0 ? flow.gained : flow.used) += std::abs(by);
      if (place.owner == nobody) {
        flow.out_since = change.to == 0 ? std::optional(calendar_day(*result_, day)) : std::nullopt;
      }
    }
  }

  [[nodiscard]] std::string flows(std::int64_t Flow::* way) const {
    std::string text;
    for (const auto& [item, flow] : items_) {
      if (flow.*way > 0) {
        extend(text, ", ", fmt::format("{} {}", spoken(item), flow.*way));
      }
    }
    return text;
  }

  [[nodiscard]] std::string shortages() const {
    std::string text;
    for (const auto& [item, flow] : items_) {
      if (flow.out_since) {
        extend(text, ", ", fmt::format("{} on day {}", spoken(item), *flow.out_since));
      }
    }
    return text;
  }

  const Wording* wording_;
  const Result* result_;
  std::vector<Record> records_;
  std::map<std::pair<const Step*, const Activity*>, std::size_t> places_;
  Groups<Flow> items_;
  std::int64_t encounters_ = 0;
  std::int64_t surprises_ = 0;
};

}  // namespace

void write_totals(Page& page, const Wording& wording, const Result& result) {
  Totals totals(wording, result);
  for (const Event& event : result.journal.events) {
    if (event.scene.step != nullptr && event.day > 0) {
      totals.add(event);
    }
  }
  Section section(wording);
  totals.fill(section);
  section.write(page, "Totals for " + counted(result.plan.request.days, "day"));
}

}  // namespace rest::report
