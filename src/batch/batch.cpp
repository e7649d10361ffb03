#include "rest/batch.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "batch/lines.hpp"
#include "batch/order.hpp"
#include "batch/resolver.hpp"
#include "platform/threads.hpp"
#include "text/json_write.hpp"

namespace rest {
namespace batch {
namespace {

/// Past this, a thread waits for its turn to write before it works on.
constexpr std::size_t most_unwritten = std::size_t{1} << 20U;

/// Some lines, their place in the queue, and their answers so far.
struct Parcel {
  std::size_t ticket = 0;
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

/// Every thread takes a parcel, answers it, and writes when all earlier parcels are written. So
/// there are never more parcels than threads, and no answer waits for further input.
class Pipeline {
 public:
  Pipeline(const BatchStreams& streams, const BatchOptions& options)
      : streams_(&streams), options_(&options), reader_(streams.read), resolver_(options) {}

  void work() {
    try {
      for (Parcel parcel; take(parcel);) {
        for (Line& line : parcel.lines) {
          answer(std::move(line), parcel);
        }
        write(parcel);
        announce([&] { ++turn_; });
      }
    } catch (const Abandoned&) {
      return;
    } catch (...) {
      announce([&] { abandoned_ = true; });
      throw;
    }
  }

  [[nodiscard]] std::optional<Fault> first_fault() const { return first_fault_; }

 private:
  /// Another thread has failed, and will say why.
  struct Abandoned : std::exception {};

  bool take(Parcel& parcel) {
    const std::scoped_lock lock(reading_);
    parcel.lines = abandoned_ ? std::vector<Line>() : reader_.next();
    parcel.ticket = tickets_++;
    return !parcel.lines.empty();
  }

  void answer(Line line, Parcel& parcel) {
    const std::size_t number = line.number;
    Order order;
    // Gives whether the step succeeded. If not, the line has its answer.
    const auto attempt = [&](const auto& step) {
      const std::size_t size = parcel.answers.size();
      const auto refuse = [&](const Error& error) {
        parcel.answers.resize(size);
        append_error(parcel.answers, order.id, number, error.fault(),
                     order.party ? format_error(error, {.party = "-"}) : options_->explain(error));
        parcel.fault = parcel.fault.value_or(error.fault());
        return false;
      };
      try {
        step();
        return true;
      } catch (const Error& error) {
        return refuse(error);
      } catch (const std::exception& error) {
        return refuse(Error(Fault::cannot_write, error.what()));
      }
    };
    std::optional<Receipt> saved;
    if (attempt([&] { read_order(std::move(line), options_->name, order); })) {
      if (order.party) {
        attempt([&] { resolver_.answer_alone(order, parcel.answers); });
      } else {
        await_turn(parcel);
        attempt([&] { saved = resolver_.answer_in_campaign(order, parcel.answers); });
      }
    }
    parcel.last_answered = number;
    if (saved || parcel.answers.size() > most_unwritten) {
      write(parcel, saved);
    }
  }

  void await_turn(const Parcel& parcel) {
    std::unique_lock lock(turning_);
    turned_.wait(lock, [&] { return abandoned_ || turn_ == parcel.ticket; });
    if (abandoned_) {
      throw Abandoned();
    }
  }

  /// `saved` is from the last line that was answered.
  void write(Parcel& parcel, const std::optional<Receipt>& saved = {}) {
    await_turn(parcel);
    first_fault_ = first_fault_ ? first_fault_ : parcel.fault;
    const auto send = [&] { streams_->write(parcel.answers, parcel.last_answered); };
    try {
      saved ? announce_or_take_back(*saved, send) : send();
    } catch (const Error& error) {
      streams_->on_write_error(error);
      throw;
    }
    parcel.answers.clear();
  }

  template <class Change>
  void announce(Change change) {
    const std::scoped_lock lock(turning_);
    change();
    turned_.notify_all();
  }

  const BatchStreams* streams_;
  const BatchOptions* options_;
  std::mutex reading_;
  LineReader reader_;
  std::size_t tickets_ = 0;
  Resolver resolver_;
  std::mutex turning_;
  std::condition_variable turned_;
  std::size_t turn_ = 0;
  std::atomic<bool> abandoned_ = false;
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
