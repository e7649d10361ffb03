#include "model/recharge.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/notation.hpp"
#include "text/json_read.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

std::optional<Refill> parse_refill(std::string_view text) {
  if (const auto amount = parse_dice_roll(text)) {
    const bool takes = amount->count == 0 && amount->plus < 0;
    return takes ? std::nullopt : std::optional(Refill{Refill::Kind::amount, *amount});
  }
  const std::string key = fold(text);
  if (key == "all" || key == "empty") {
    return Refill{key == "all" ? Refill::Kind::all : Refill::Kind::empty};
  }
  return std::nullopt;
}

std::string refill_text(const Refill& refill) {
  if (refill.kind == Refill::Kind::amount) {
    return format_dice_roll(refill.amount);
  }
  return refill.kind == Refill::Kind::all ? "all" : "empty";
}

/// What `spell` makes of each period's name and its refill, for those that have one.
template <class Spell>
std::vector<std::string> spell_entries(const Recharge& recharge, Spell spell) {
  std::vector<std::string> entries;
  for (std::size_t period = 0; period < period_names.size(); ++period) {
    if (const auto& refill = recharge[static_cast<Period>(period)]) {
      entries.push_back(spell(period_names[period], refill_text(*refill)));
    }
  }
  return entries;
}

}  // namespace

std::optional<Recharge> parse_recharge(std::string_view text) {
  Recharge recharge;
  if (const std::string key = fold(text); key == "none" || key == "nonerest") {
    return recharge;
  }
  for (const std::string_view entry : split(text, ',')) {
    const std::size_t colon = entry.find(':');
    const auto period = parse_period(entry.substr(0, colon));
    const auto refill =
        colon == std::string_view::npos ? Refill() : parse_refill(entry.substr(colon + 1));
    if (!period || !refill || recharge[*period]) {
      return std::nullopt;
    }
    recharge[*period] = refill;
  }
  return recharge == Recharge() ? std::nullopt : std::optional(recharge);
}

std::string to_text(const Recharge& recharge) {
  const auto entries = spell_entries(recharge, [](std::string_view name, std::string_view refill) {
    return fmt::format("{}:{}", name, refill);
  });
  if (entries.size() == 1 && entries[0].ends_with(":all")) {
    return entries[0].substr(0, entries[0].find(':'));
  }
  return entries.empty() ? "none" : fmt::to_string(fmt::join(entries, ","));
}

Recharge read_recharge(json::Value value) {
  if (const auto* const name = std::ranges::find(period_names, value.text());
      name != period_names.end()) {
    return Recharge(static_cast<Period>(name - period_names.begin()));
  }
  if (!value.is(json::Kind::object)) {
    const auto recharge = parse_recharge(value.text());
    if (!recharge) {
      json::fail_kind(value,
                      R"(short, long, extended, dawn, none or { "short": 1, "long": "all" })");
    }
    return *recharge;
  }
  Recharge recharge;
  for (const json::Value entry : value) {
    const auto period = parse_period(entry.key());
    if (!period) {
      fail_at(entry.key_where(), fmt::format("unknown period {}{}", quote(entry.key()),
                                             suggest(entry.key(), period_names)));
    }
    if (recharge[*period]) {
      fail_at(entry.key_where(), "this period is given twice; keep only one");
    }
    recharge[*period] = parse_refill(entry.text());
    if (!recharge[*period] && !entry.is(json::Kind::null)) {
      json::fail_kind(entry, R"(a number, dice such as "1d6+1", "all" or "empty")");
    }
  }
  return recharge;
}

std::string recharge_json(const Recharge& recharge) {
  if (const std::string text = to_text(recharge); text.find(':') == std::string::npos) {
    return json::string(text);
  }
  const auto entries = spell_entries(recharge, [](std::string_view name,
                                                  const std::string& refill) {
    return fmt::format(R"("{}": {})", name, parse_whole(refill) ? refill : json::string(refill));
  });
  return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

}  // namespace rest
