#include "rules/diagnostics.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace rest {

bool Diagnostics::full() const {
  constexpr std::size_t most_reported = 100;
  return errors_.size() >= most_reported;
}

void Diagnostics::add(Location where, std::string_view message) {
  if (!full()) {
    keep(error_at(where, message));
  }
}

void Diagnostics::keep(const Error& mistake) {
  const auto message = [](const Error& error) { return std::string_view(error.what()); };
  // An activity's own block is read again for each of its options.
  if (std::ranges::find(errors_, message(mistake), message) == errors_.end()) {
    errors_.push_back(mistake);
  }
}

void Diagnostics::raise() {
  if (errors_.empty()) {
    return;
  }
  std::ranges::stable_sort(errors_, {}, [](const Error& error) {
    const FilePosition at = error.position() != nullptr ? *error.position() : FilePosition();
    // Mistakes in a built-in file only follow from those in the GM's own.
    return std::tuple(at.file.ends_with("(built in)"), at.file, at.line, at.column);
  });
  std::string message;
  for (const Error& error : errors_) {
    message.append(message.empty() ? "" : "\n").append(error.what());
  }
  throw errors_.front().restated(
      Fault::invalid_file, message + (full() ? "\nThere may be more; mend these first." : ""));
}

}  // namespace rest
