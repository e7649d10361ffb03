#include "rules/diagnostics.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rest {

bool Diagnostics::full() const {
  constexpr std::size_t most_reported = 100;
  return messages_.size() >= most_reported;
}

void Diagnostics::add(Location where, std::string_view message) {
  if (!full()) {
    keep(error_at(where, message));
  }
}

void Diagnostics::keep(const Error& mistake) {
  first_ = first_.value_or(mistake);
  std::string message = mistake.what();
  // An activity's own block is read again for each of its options.
  if (std::ranges::find(messages_, message) == messages_.end()) {
    messages_.push_back(std::move(message));
  }
}

void Diagnostics::raise() const {
  if (first_) {
    throw first_->restated(Fault::invalid_file,
                           fmt::format("{}{}", fmt::join(messages_, "\n"),
                                       full() ? "\nThere may be more; mend these first." : ""));
  }
}

}  // namespace rest
