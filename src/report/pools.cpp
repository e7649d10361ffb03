#include "report/pools.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "model/notation.hpp"
#include "report/ordered_map.hpp"
#include "report/text.hpp"
#include "report/wording.hpp"

namespace rest::report {
namespace {

/// "long rest", "1d6+1 at dawn" or "1 per short rest, all per long rest".
std::string return_words(const Resource& pool) {
  std::string words;
  for (std::size_t index = 0; index < period_names.size(); ++index) {
    const auto period = static_cast<Period>(index);
    const std::optional<Refill>& refill = pool.recharge[period];
    if (!refill) {
      continue;
    }
    std::string amount = refill->kind == Refill::Kind::empty ? "empty" : "";
    if (refill->kind == Refill::Kind::amount) {
      amount = format_dice_roll(refill->amount);
    } else if (refill->kind == Refill::Kind::all && pool.regain) {
      amount = format_dice_roll(*pool.regain);
    } else if (amount.empty() && !words.empty()) {
      amount = "all";
    }
    extend(amount, period == Period::dawn ? " at " : " per ", std::string(period_names[index]));
    extend(words, ", ", amount + (period == Period::dawn ? "" : " rest"));
  }
  return words.empty() ? "no recharge" : words;
}

std::string left_of_max(const Resource& pool) { return fmt::format(" {}/{}", pool.left, pool.max); }

/// Takes "NAME-1", "NAME-2" and so on out of `pools`, for as long as the next is there.
std::string take_family(std::string_view name, std::vector<const Resource*>& pools) {
  std::string words = id_words(name);
  for (int number = 1;; ++number) {
    const Id id(fmt::format("{}-{}", name, number));
    const auto next = std::ranges::find(pools, id, &Resource::id);
    if (next == pools.end()) {
      return words;
    }
    words += left_of_max(**next);
    pools.erase(next);
  }
}

std::string group_words(std::vector<const Resource*> pools) {
  std::string words;
  while (!pools.empty()) {
    const Resource& pool = *pools.front();
    const std::string_view name = pool.id.text;
    if (name.ends_with("-1") || name.ends_with("_1")) {
      extend(words, ", ", take_family(name.substr(0, name.size() - 2), pools));
    } else {
      extend(words, ", ", id_words(name) + left_of_max(pool));
      pools.erase(pools.begin());
    }
  }
  return words;
}

}  // namespace

std::string pool_words(std::span<const Resource> pools) {
  OrderedMap<std::string, std::vector<const Resource*>> alike;
  for (const Resource& pool : pools) {
    alike[return_words(pool)].push_back(&pool);
  }
  std::string words;
  for (const auto& [returns, group] : alike) {
    extend(words, "; ", fmt::format("{} ({})", group_words(group), returns));
  }
  return words;
}

}  // namespace rest::report
