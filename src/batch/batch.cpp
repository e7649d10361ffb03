#include "rest/batch.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "batch/lines.hpp"
#include "batch/request.hpp"
#include "batch/resolver.hpp"
#include "platform/threads.hpp"
#include "text/json_write.hpp"

namespace rest {
namespace batch {
namespace {

/// Past this, a thread waits for its turn to write before it works on.
constexpr std::size_t most_unwritten = std::size_t{1} << 20U;

/// Some lines, their position in the input, and their answers so far.
struct Chunk {
  std::size_t sequence = 0;
  std::vector<Line> lines;
  std::string answers;
  std::size_t last_answered = 0;
  std::optional<Fault> fault;
};

void append_error(std::string& out, std::string_view id, std::size_t line, Fault fault,
                  std::string_view message) {
  std::string member = id.empty() ? "" : fmt::format(R"("id":{},)", id);
  std::erase(member, '\r');
  out += fmt::format(R"({{{}"line":{},"error":{{"code":{},"message":{}}}}})", member, line,
                     static_cast<int>(fault), json::string(message));
  out += '\n';
}

/// Every thread takes a chunk, answers it, and writes when all earlier chunks are written. So
/// there are never more chunks than threads, and no answer waits for further input.
class Pipeline {
 public:
  Pipeline(const BatchStreams& streams, const BatchOptions& options)
      : streams_(&streams), options_(&options), reader_(streams.read), resolver_(options) {}

  void work() {
    try {
      for (Chunk chunk; take(chunk);) {
        for (Line& line : chunk.lines) {
          answer(std::move(line), chunk);
        }
        write(chunk);
        notify_after([&] { ++turn_; });
      }
    } catch (...) {
      notify_after([&] { failed_ = true; });
      throw;
    }
  }

  [[nodiscard]] std::optional<Fault> first_fault() const { return first_fault_; }

 private:
  bool take(Chunk& chunk) {
    const std::scoped_lock lock(read_mutex_);
    chunk.lines = failed_ ? std::vector<Line>() : reader_.next();
    chunk.sequence = chunks_read_++;
    return !chunk.lines.empty();
  }

  void answer(Line line, Chunk& chunk) {
    const std::size_t number = line.number;
    const std::size_t size = chunk.answers.size();
    BatchRequest request;
    const auto refuse = [&](const Error& error) {
      const std::string message =
          request.party ? format_error(error, {.party = "-"}) : options_->explain(error);
      chunk.answers.resize(size);
      append_error(chunk.answers, request.id, number, error.fault(), message);
      chunk.fault = chunk.fault.value_or(error.fault());
    };
    std::optional<Receipt> saved;
    try {
      parse_line(std::move(line), options_->name, request);
      if (request.party) {
        resolver_.answer_own_party(request, chunk.answers);
      } else if (await_turn(chunk)) {
        saved = resolver_.answer_in_campaign(request, chunk.answers);
      }
    } catch (const Error& error) {
      refuse(error);
    } catch (const std::exception& error) {
      refuse(Error(Fault::cannot_write, error.what()));
    }
    chunk.last_answered = number;
    if (saved || chunk.answers.size() > most_unwritten) {
      write(chunk, saved);
    }
  }

  /// Waits until all earlier chunks are written. Gives false if another thread has failed.
  bool await_turn(const Chunk& chunk) {
    std::unique_lock lock(turn_mutex_);
    turn_changed_.wait(lock, [&] { return failed_ || turn_ == chunk.sequence; });
    return !failed_;
  }

  /// `saved` is from the last line that was answered.
  void write(Chunk& chunk, const std::optional<Receipt>& saved = {}) {
    if (!await_turn(chunk)) {
      return;
    }
    first_fault_ = first_fault_ ? first_fault_ : chunk.fault;
    const auto send = [&] { streams_->write(chunk.answers, chunk.last_answered); };
    try {
      saved ? announce_or_take_back(*saved, send) : send();
    } catch (const Error& error) {
      streams_->on_write_error(error);
      throw;
    }
    chunk.answers.clear();
  }

  template <class Change>
  void notify_after(Change change) {
    const std::scoped_lock lock(turn_mutex_);
    change();
    turn_changed_.notify_all();
  }

  const BatchStreams* streams_;
  const BatchOptions* options_;
  std::mutex read_mutex_;
  LineReader reader_;
  std::size_t chunks_read_ = 0;
  Resolver resolver_;
  std::mutex turn_mutex_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  /// A thread has thrown, and the others stop.
  std::atomic<bool> failed_ = false;
  std::optional<Fault> first_fault_;
};

}  // namespace
}  // namespace batch

std::optional<Fault> answer_batch(const BatchStreams& streams, const BatchOptions& options) {
  batch::Pipeline pipeline(streams, options);
  platform::on_threads(options.threads, [&] { pipeline.work(); });
  return pipeline.first_fault();
}

}  // namespace rest
