#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "rest/app.hpp"

namespace rest::app {

/// The answer that goes back a question.
inline constexpr std::string_view back_answer = "<";

struct Question {
  std::string text;
  Completer complete;
};

/// Questions that one can go back through. It keeps the answers, and to go back it drops the last
/// and runs its script again with the others. Ctrl-C ends the process, so ask before writing.
class Dialogue {
 public:
  /// `before_waiting` is called ahead of each question that is shown.
  explicit Dialogue(
      const Console& console, std::function<void()> before_waiting = [] {})
      : console_(&console), before_waiting_(std::move(before_waiting)) {}

  /// Given the same answers, the script must ask the same questions.
  template <class Script>
  auto run(Script script) {
    while (true) {
      try {
        return script();
      } catch (const GoBack&) {
        answers_.pop_back();
        answers_used_ = 0;
      }
    }
  }

  /// Gives what `parse` makes of the trimmed answer. While that throws an `Error`, shows its
  /// message and asks again. Throws `Fault::usage` if the input has ended.
  template <class Parse>
  auto ask(const Question& question, Parse parse) {
    while (true) {
      const std::string answer = next_answer(question);
      try {
        return parse(answer);
      } catch (const Error& error) {
        reject_answer(error.what());
      }
    }
  }

  /// Adds "[Y/n]" or "[y/N]" to the question. Enter gives `usual`.
  [[nodiscard]] bool ask_yes_or_no(std::string_view question, bool usual);

  /// Shows a message, unless it leads up to a question that has its answer.
  void tell(std::string_view text) const;

  [[nodiscard]] bool has_asked() const { return answers_used_ > 0; }
  [[nodiscard]] const Style& style() const { return console_->style; }

 private:
  struct GoBack : std::exception {};

  std::string next_answer(const Question& question);
  void reject_answer(std::string_view reason);

  const Console* console_;
  std::function<void()> before_waiting_;
  Words answers_;
  std::size_t answers_used_ = 0;
};

}  // namespace rest::app
