#pragma once

#include <memory>

#include "text/json.hpp"

namespace rest {

/// Where a party stands in a JSON document, which may hold more: a batch line does.
struct PartyJson {
  /// `value` is the party, or a result document with a "party". Throws if it is neither.
  PartyJson(std::shared_ptr<const json::Document> owner, json::Value value);

  std::shared_ptr<const json::Document> document;
  json::Value outer;
  json::Value party;
};

}  // namespace rest
