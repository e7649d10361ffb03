#pragma once

#include <string>

#include "report/page.hpp"
#include "rest/party.hpp"

/// What the party file holds that was not read. Each function adds nothing if there is none.
namespace rest::report {

/// The keys that seem meant to be read, each with its hint.
void write_doubtful_keys(Page& page, const Party& party);

/// The other keys, each once, in one line.
void write_own_keys(Page& page, const Party& party);

/// The member "unread" and a comma after it.
void append_unread_json(std::string& out, const Party& party);

}  // namespace rest::report
