#pragma once

#include "rules/binder.hpp"
#include "rules/merged_json.hpp"

namespace rest {

/// Reads an entry of "checks".
void read_check_kind(const MergedJson& node, CheckKind& kind, const BoundRules& rules,
                     Binder& binder, Diagnostics& diagnostics);

}  // namespace rest
