#include "import/merge_pools.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace rest::importer {

Names merge_pools(std::span<const ExternalSheet::Pool> pools, std::vector<Resource>& held) {
  std::map<std::string, Index> unmatched;
  for (Index index = 0; index < size_of(held); ++index) {
    unmatched.emplace(held[index].id.key, index);
  }
  const auto take = [&](const Id& name) {
    const auto found = unmatched.extract(name.key);
    return found ? std::optional(found.mapped()) : std::nullopt;
  };
  // Each pool's own name goes first, so that no other pool takes its place.
  std::vector<std::optional<Index>> matches;
  for (const ExternalSheet::Pool& pool : pools) {
    matches.push_back(take(pool.resource.id));
  }
  for (Index index = 0; index < size_of(matches); ++index) {
    const ExternalSheet::Pool& pool = pools[index];
    std::optional<Index> match = matches[index];
    for (const Id& name : pool.other_names) {
      match = match ? match : take(name);
    }
    Resource now = pool.resource;
    if (match) {
      Resource& old = held[*match];
      now.id = old.id;
      now.left = pool.estimated ? std::max(0, now.max - (old.max - old.left)) : now.left;
      old = std::move(now);
    } else {
      held.push_back(std::move(now));
    }
  }
  std::erase_if(held, [&](const Resource& pool) {
    return pool.max == 0 && !unmatched.contains(pool.id.key);
  });
  Names kept;
  for (const Resource& pool : held) {
    if (unmatched.contains(pool.id.key)) {
      kept.emplace_back(pool.id.text);
    }
  }
  return kept;
}

}  // namespace rest::importer
