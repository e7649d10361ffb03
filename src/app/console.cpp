#include "app/console.hpp"

#include <fmt/format.h>

namespace rest::app {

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
