#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "batch/lines.hpp"
#include "rest/request.hpp"
#include "text/json.hpp"

namespace rest::batch {

/// What one line asks for.
struct BatchRequest {
  std::shared_ptr<const json::Document> document;
  /// As JSON, or empty.
  std::string_view id;
  /// Its `rules` are as the line names them.
  Call call;
  /// Nothing for a line of the campaign.
  std::optional<json::Value> party;
};

/// Throws `Fault::usage` for what is no request, leaving the `id` in `request` if it could be read.
void parse_line(Line line, const std::string& stream_name, BatchRequest& request);

}  // namespace rest::batch
