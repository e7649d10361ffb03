#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rest/error.hpp"
#include "rest/request.hpp"

namespace rest {

struct BatchOptions {
  /// What messages call the input.
  std::string name = "standard input";
  /// The campaign: the file that lines without a party act on. It is opened only for them.
  std::filesystem::path party = "party.json";
  /// In place of each party's own, for lines that name none.
  std::optional<std::string> rules;
  /// Save each line of the campaign before it is answered.
  bool save = false;
  /// 0 for one on each core.
  unsigned threads = 0;
  /// What the history calls a saved line.
  std::function<std::string(const Call&)> command = [](const Call& call) { return call.procedure; };
  /// The message for a line of the campaign that failed.
  std::function<std::string(const Error&)> explain = [](const Error& error) {
    return error.what();
  };
  /// Takes the warnings of saves that succeeded.
  std::function<void(std::string_view)> warn = [](std::string_view) {};
};

/// Each is called by one thread at a time, though both may be called at once.
struct BatchStreams {
  /// Waits for input, and gives how much of the buffer it filled: 0 at the end.
  std::function<std::size_t(std::span<char>)> read;
  /// Takes whole answers, in order, and the number of the last line that they answer.
  /// If it throws, a save that it was to answer is taken back.
  std::function<void(std::string_view, std::size_t)> write;
  /// Hears that `write` has thrown, after any taking back and without waiting for `read`.
  std::function<void(const Error&)> on_write_error = [](const Error&) {};
};

/// Answers each line of JSON with one line, in bounded memory, and gives the first line's fault
/// that has one. What a stream throws ends the batch, once any `read` under way has returned.
[[nodiscard]] std::optional<Fault> answer_batch(const BatchStreams& streams,
                                                const BatchOptions& options);

}  // namespace rest
