#include "line_editor.hpp"

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <set>
#include <utility>

#include <histedit.h>

#include "console.hpp"

namespace rest::cli {
namespace {

/// The longest text that begins all the words, of which there must be one.
std::string common_start(const Words& words) {
  std::string start = words.front();
  for (const std::string& word : words) {
    start.erase(std::ranges::mismatch(start, word).in1, start.end());
  }
  // Words may part in the middle of a character.
  while (start != printable(start)) {
    start.pop_back();
  }
  return start;
}

class LineEditor {
 public:
  LineEditor() {
    // Without this, libedit drops all that is not ASCII. Answers are UTF-8 in any locale.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    editor_.reset(el_init("rest", stdin, stderr, stderr));
    if (!editor_ || !history_) {
      throw std::bad_alloc();
    }
    constexpr int answers_kept = 100;
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, answers_kept);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_PROMPT, +[](EditLine* from) { return of(from).prompt_.data(); });
    el_set(
        editor_.get(), EL_ADDFN, "complete", "Complete a word",
        +[](EditLine* from, int /*key*/) { return of(from).complete_word(); });
    el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  }

  std::optional<std::string> read(std::string prompt, const Completer& complete) {
    prompt_ = std::move(prompt);
    complete_ = &complete;
    el_resize(editor_.get());
    int length = 0;
    const char* const typed = el_gets(editor_.get(), &length);
    if (typed == nullptr) {
      return std::nullopt;
    }
    std::string line = typed;
    std::erase(line, '\n');
    if (HistEvent event{}; !line.empty()) {
      history(history_.get(), &event, H_ENTER, line.c_str());
    }
    return line;
  }

 private:
  static LineEditor& of(EditLine* editor) {
    void* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    return *static_cast<LineEditor*>(self);
  }

  /// Extends the word at the cursor as far as its candidates agree, or else lists them.
  unsigned char complete_word() try {
    const LineInfo* const line = el_line(editor_.get());
    const std::string before(line->buffer, line->cursor);
    const std::string typed = before.substr(before.rfind(' ') + 1);
    const Words words = *complete_ ? matching((*complete_)(typed), typed) : Words();
    if (words.empty()) {
      return CC_ERROR;
    }
    const std::string start = common_start(words);
    if (words.size() > 1 && start.size() <= typed.size()) {
      std::string list = "\n";
      for (const std::string& word : words) {
        list += "  " + word;
      }
      tell(list + "\n");
      return CC_REDISPLAY;
    }
    el_deletestr(editor_.get(), static_cast<int>(std::mbstowcs(nullptr, typed.c_str(), 0)));
    el_insertstr(editor_.get(), start.c_str());
    return CC_REFRESH;
  } catch (const std::exception&) {
    return CC_ERROR;  // No exception may pass through libedit, which is C.
  }

  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
  std::string prompt_;
  const Completer* complete_ = nullptr;
};

}  // namespace

std::optional<std::string> edit_line(std::string prompt, const Completer& complete) {
  // It starts with the first question, so a call that asks nothing pays nothing.
  static LineEditor editor;
  return editor.read(std::move(prompt), complete);
}

Words matching(const Words& candidates, std::string_view typed) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  Words found;
  std::set<std::string_view> seen;
  for (const std::string& word : candidates) {
    if (std::ranges::equal(word.substr(0, typed.size()), typed, {}, lower, lower) &&
        word == printable(word) && seen.insert(word).second) {
      found.push_back(word);
    }
  }
  return found;
}

}  // namespace rest::cli
