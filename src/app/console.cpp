#include "app/console.hpp"

#include <fmt/format.h>

#include "text/parse.hpp"

namespace rest::app {

std::string ask_line(const Console& console, std::string_view question) {
  const std::optional<std::string> line = console.read_answer(question);
  if (!line) {
    throw Error(Fault::usage, "the input ended before the answer; nothing has changed");
  }
  return std::string(trim(*line));
}

bool ask_yes_or_no(const Console& console, std::string_view question, bool usual) {
  const auto parse = [&](std::string_view answer) {
    const std::optional<bool> yes = answer.empty() ? usual : parse_flag(answer);
    if (!yes) {
      throw Error(Fault::usage, "answer y or n");
    }
    return *yes;
  };
  return ask(console, fmt::format("{} [{}]", question, usual ? "Y/n" : "y/N"), parse);
}

void announce_change(const Console& console, std::optional<Store>& store, const Receipt& change,
                     std::string_view text) {
  const Words warnings = store->warnings();
  store.reset();
  for (const std::string& warning : warnings) {
    console.tell(fmt::format("rest: {}\n", warning));
  }
  announce_or_take_back(change, [&] { console.print(text); });
}

}  // namespace rest::app
