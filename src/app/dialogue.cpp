#include "app/dialogue.hpp"

#include <fmt/format.h>

#include "text/parse.hpp"

namespace rest::app {

bool Dialogue::ask_yes_or_no(std::string_view question, bool usual) {
  const auto parse = [&](std::string_view answer) {
    const std::optional<bool> yes = answer.empty() ? usual : parse_flag(answer);
    if (!yes) {
      throw Error(Fault::usage, "answer y or n");
    }
    return *yes;
  };
  return ask({fmt::format("{} [{}]", question, usual ? "Y/n" : "y/N")}, parse);
}

void Dialogue::tell(std::string_view text) const {
  if (answers_used_ == answers_.size()) {
    console_->tell(text);
  }
}

std::string Dialogue::next_answer(const Question& question) {
  while (answers_used_ == answers_.size()) {
    before_waiting_();
    const auto line = console_->read_answer(printable(question.text), question.complete);
    if (!line) {
      throw Error(Fault::usage, "the input ended before the answer; nothing has changed");
    }
    if (trim(*line) != back_answer) {
      answers_.emplace_back(trim(*line));
    } else if (answers_.empty()) {
      tell("  this is the first question\n");
    } else {
      throw GoBack();
    }
  }
  return answers_[answers_used_++];
}

void Dialogue::reject_answer(std::string_view reason) {
  answers_.resize(--answers_used_);
  tell(fmt::format("  {}\n", reason));
}

}  // namespace rest::app
