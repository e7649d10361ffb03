#pragma once

#include "report/page.hpp"
#include "report/wording.hpp"
#include "rest/party.hpp"

namespace rest::report {

/// Health, hit dice and the tracks that changed, from `before` to the party of `wording`.
void write_changes_table(Page& page, const Wording& wording, const Party& before);

/// Health, hit dice and every track.
void write_status_table(Page& page, const Wording& wording);

}  // namespace rest::report
