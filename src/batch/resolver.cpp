#include "batch/resolver.hpp"

#include <cstddef>
#include <system_error>

#include <fmt/format.h>

#include "party/party_json.hpp"
#include "rest/report.hpp"
#include "rest/store.hpp"
#include "rules/naming.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::batch {

namespace fs = std::filesystem;

Rules Resolver::shared_rules(std::string_view name, const fs::path& folder, Location named_at) {
  constexpr std::size_t most_kept = 64;
  std::pair key(folder.string(), std::string(name));
  const std::scoped_lock lock(rules_mutex_);
  if (const auto found = rules_.find(key); found != rules_.end()) {
    return found->second;
  }
  auto rules = load_rules(name, folder, named_at);
  if (rules_.size() == most_kept) {
    rules_.clear();
  }
  return rules_.emplace(std::move(key), std::move(rules)).first->second;
}

Resolver::Outcome Resolver::resolve_call(const PartyFile& file, const fs::path& path, Call& call) {
  const fs::path folder = file.rules_folder(path);
  const auto& named = call.rules ? call.rules : options_->rules;
  const auto own = named ? std::nullopt : file.rules_name();
  if (!named && !own) {
    throw Error(Fault::usage,
                fmt::format(R"(the party names no system; give it or the request "rules": {})",
                            list_of(shipped_systems())))
        .at({file.source().name});
  }
  Rules rules = named ? shared_rules(*named, {}, {}) : shared_rules(own->text, folder, own->where);
  if (named) {
    call.rules = rules_name_in(folder, *named);
  }
  const Party before = file.read(*rules);
  Result result = resolve(prepare(*rules, before, read_request(*rules, before, call)));
  std::string party_json = file.party_json(*rules, before, result.after);
  std::string rules_folder = recorded_rules_folder(*rules, folder);
  return {std::move(rules), std::move(result), std::move(party_json), std::move(rules_folder)};
}

void Resolver::answer_own_party(BatchRequest& request, std::string& out) {
  const Outcome outcome =
      resolve_call(PartyFile(PartyJson(request.document, request.party.value())), {}, request.call);
  append_json_report(out, outcome.result, outcome.party_json,
                     {.one_line = true, .id = request.id, .rules_folder = outcome.rules_folder});
}

std::optional<Receipt> Resolver::answer_in_campaign(BatchRequest& request, std::string& out) {
  const fs::path& path = options_->party;
  if (std::error_code ignored;
      !campaign_ && fs::status(path, ignored).type() == fs::file_type::not_found) {
    throw Error(Fault::invalid_file,
                fmt::format(R"(there is no party file {}; name one with --party, or give the )"
                            R"(request a "party")",
                            printable(path.string())))
        .at({path.string()});
  }
  std::optional<Store> store;
  if (options_->save) {
    // Read anew under the lock, since others may save between lines.
    campaign_ = store.emplace(path).read();
  } else if (!campaign_) {
    campaign_ = read_source(path);
  }
  const PartyFile file(*campaign_);
  const Outcome outcome = resolve_call(file, path, request.call);
  std::string after = file.with_party(outcome.party_json);
  append_json_report(out, outcome.result, outcome.party_json,
                     {.saved = options_->save,
                      .one_line = true,
                      .id = request.id,
                      .rules_folder = outcome.rules_folder});
  std::optional<Receipt> receipt;
  if (store) {
    receipt = store->save(file.source().text, after,
                          save_note(outcome.result, options_->command(request.call)));
    for (const std::string& warning : store->warnings()) {
      options_->warn(warning);
    }
  }
  campaign_->text = std::move(after);
  return receipt;
}

}  // namespace rest::batch
