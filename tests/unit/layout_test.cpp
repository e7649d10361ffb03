#include <algorithm>
#include <string>
#include <vector>

#include <rapidcheck.h>

#include "report/bar.hpp"
#include "report/grid.hpp"
#include "report/page.hpp"
#include "support/catch.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

TEST_CASE("wrapping hangs, and counts columns and not bytes or colours") {
  Page page({.colour = true, .width = 12});
  page.wrap(page.paint(Ink::good, "李小龍") + " and Zoë rest", 1, 3);
  CHECK(page.take() == " \x1b[32m李小龍\x1b[0m and\n   Zoë rest\n");
}

TEST_CASE("wrapping keeps every word and fits the page") {
  CHECK(rc::check([] {
    std::string text = "first";
    for (const auto size : *rc::gen::container<std::vector<unsigned>>(rc::gen::inRange(1U, 9U))) {
      extend(text, " ", std::string(size, 'x'));
    }
    Page page({.width = *rc::gen::inRange<std::size_t>(10, 40)});
    page.wrap(text);
    const std::string wrapped = page.take();
    std::string rejoined;
    for (const std::string_view line : split(wrapped, '\n')) {
      RC_ASSERT(line.size() + (rejoined.empty() ? 0 : 2) <= page.width());
      extend(rejoined, " ", line);
    }
    RC_ASSERT(rejoined == text);
  }));
}

TEST_CASE("columns that do not fit go below, led by the first") {
  Page page({.width = 16});
  write_grid(page, {{"", {"李", "Bran"}},
                    {"Hunger", {"1", "10"}, Align::right},
                    {"Mood", {"a", ""}},
                    {"Rank", {"b", "c"}}});
  CHECK(page.take() ==
        "      Hunger\n"
        "李         1\n"
        "Bran      10\n"
        "\n"
        "      Mood  Rank\n"
        "李    a     b\n"
        "Bran        c\n");
}

TEST_CASE("only no health looks empty and only full health looks full") {
  const Page page({});
  CHECK(health_bar(page, 0, 0, 100) == "··········");
  CHECK(health_bar(page, 1, 1, 100) == "█·········");
  CHECK(health_bar(page, 30, 99, 100) == "███▒▒▒▒▒▒·");
  CHECK(health_bar(page, 100, 120, 100) == "██████████");
  CHECK(health_bar(page, 100, 50, 100) == "█████·····");
}

TEST_CASE("clipping never splits a wide letter") {
  CHECK(clipped("李小龍", 6) == "李小龍");
  CHECK(clipped("李小龍", 4) == "李…");
}

}  // namespace
}  // namespace rest::report
