#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "batch/request.hpp"
#include "rest/batch.hpp"
#include "rest/engine.hpp"
#include "rest/party_file.hpp"
#include "rest/store.hpp"

namespace rest::batch {

/// Resolves requests and appends their result documents. One that throws has changed no party.
class Resolver {
 public:
  explicit Resolver(const BatchOptions& options) : options_(&options) {}

  /// For a request with its own party. Many threads may call this at once.
  void answer_own_party(BatchRequest& request, std::string& out);
  /// For one without. Gives the receipt if it saved. One thread at a time may call this.
  std::optional<Receipt> answer_in_campaign(BatchRequest& request, std::string& out);

 private:
  struct Outcome {
    Rules rules;
    Result result;
    std::string party_json;
    std::string rules_folder;
  };

  /// `path` is the party's file, or empty.
  Outcome resolve_call(const PartyFile& file, const std::filesystem::path& path, Call& call);
  Rules shared_rules(std::string_view name, const std::filesystem::path& folder, Location named_at);

  const BatchOptions* options_;
  std::mutex rules_mutex_;
  /// By folder and name.
  std::map<std::pair<std::string, std::string>, Rules> rules_;
  /// What the last line left, where lines are not saved.
  std::optional<Source> campaign_;
};

}  // namespace rest::batch
