#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "rest/error.hpp"
#include "rest/source.hpp"

namespace rest {

/// Collects what is wrong with a rule file, so that one run reports all of it.
class Diagnostics {
 public:
  void add(Location where, std::string_view message);

  /// Calls `read`, and keeps the error that it throws, if any.
  template <class Read>
  void attempt(Read read) {
    if (full()) {
      return;
    }
    try {
      read();
    } catch (const Error& error) {
      keep(error);
    }
  }

  [[nodiscard]] std::size_t count() const { return errors_.size(); }

  /// Throws them all as one error, in the order of their files' lines, if there are any.
  void raise();

 private:
  [[nodiscard]] bool full() const;
  void keep(const Error& mistake);

  std::vector<Error> errors_;
};

}  // namespace rest
