#include <string>
#include <string_view>
#include <vector>

#include <rapidcheck.h>

#include "report/document.hpp"
#include "support/catch.hpp"
#include "text/parse.hpp"

namespace rest::report {
namespace {

std::string terminal_cell(const Cell& cell) { return render({Table{{{.cells = {cell}}}}}, {}); }

std::string as_markdown(const Document& document) {
  return render(document, {.format = Format::markdown});
}

TEST_CASE("wrapping hangs, and counts columns and not bytes or colours") {
  CHECK(render({Line{Text("李小龍", Role::good) + " and Zoë rest"}},
               {.colour = true, .width = 12}) == "\x1b[32m李小龍\x1b[0m and\n  Zoë rest\n");
}

TEST_CASE("wrapping keeps every word and fits the width") {
  CHECK(rc::check([] {
    std::string text = "first";
    for (const auto size : *rc::gen::container<std::vector<unsigned>>(rc::gen::inRange(1U, 9U))) {
      extend(text, " ", std::string(size, 'x'));
    }
    const Style style{.width = *rc::gen::inRange<std::size_t>(10, 40)};
    const std::string wrapped = render({Line{text}}, style);
    std::string rejoined;
    for (const std::string_view line : split(wrapped, '\n')) {
      RC_ASSERT(line.size() + (rejoined.empty() ? 0 : 2) <= style.width);
      extend(rejoined, " ", line);
    }
    RC_ASSERT(rejoined == text);
  }));
}

TEST_CASE("gaps never double, begin or end a document") {
  CHECK(render({Gap{}, Line{"a"}, Gap{}, Line{}, Gap{}, Line{"b"}, Gap{}}, {}) == "a\n\nb\n");
}

TEST_CASE("columns that do not fit go below, led by the first") {
  Table table{{{""}, {"Hunger", Align::right}, {"Mood"}, {"Rank"}}};
  table.add_row({"李", "1", "a", "b"});
  table.add_row({"Bran", "10", "", "c"});
  CHECK(render({table}, {.width = 16}) ==
        "      Hunger\n"
        "李         1\n"
        "Bran      10\n"
        "\n"
        "      Mood  Rank\n"
        "李    a     b\n"
        "Bran        c\n");
}

TEST_CASE("the parts of quantities line up") {
  const Column column{.cells = {Quantity{"9", "15", "/22"}, Quantity{"", "7", "/9"}}};
  CHECK(render({Table{{column}}}, {}) == "9 → 15/22\n     7/9\n");
}

TEST_CASE("only no health looks empty and only full health looks full") {
  CHECK(terminal_cell(HealthBar{0, 0, 100}) == "··········\n");
  CHECK(terminal_cell(HealthBar{1, 1, 100}) == "█·········\n");
  CHECK(terminal_cell(HealthBar{30, 99, 100}) == "███▒▒▒▒▒▒·\n");
  CHECK(terminal_cell(HealthBar{100, 120, 100}) == "██████████\n");
  CHECK(terminal_cell(HealthBar{100, 50, 100}) == "█████·····\n");
}

TEST_CASE("cutting a name short never splits a wide letter") {
  const std::string start(18, 'x');
  CHECK(terminal_cell(Text(start + "李小龍", Role::row_name)) == start + "李小龍\n");
  CHECK(terminal_cell(Text(start + "李小龍x", Role::row_name)) == start + "李小…\n");
}

TEST_CASE("no text in any block can steer a terminal or start a line, in any format") {
  CHECK(rc::check([](const std::string& drawn) {
    const std::string text = "\x1b[2J\n!" + drawn + "\r";
    Table table{{{text}, {text}}};
    table.add_row({Text(text, Role::row_name), Quantity{text, text, text}});
    const Document document{Heading{text}, Paragraph{text}, Line{code(text)},
                            Bullet{text},  Row{text, text}, table};
    for (const Format format : {Format::terminal, Format::markdown}) {
      const std::string shown = render(document, {.width = 100'000, .format = format});
      RC_ASSERT(shown.find_first_of("\x1b\r") == std::string::npos);
      RC_ASSERT(shown.find("\n!") == std::string::npos);
    }
  }));
}

TEST_CASE("Markdown has each block, and a table as code") {
  Table table{{{""}, {"HP"}}};
  table.add_row({"*Ann*", Quantity{"1", "2", "/3"}});
  CHECK(
      as_markdown({Heading{"Camp", 2}, Line{"8 hours"}, Line{{" quiet ", Role::faint}}, Gap{},
                   Heading{"Tasks"}, Row{"Ann", "d20 [3], " + Text("failure", Role::bad)},
                   Row{"", "Rain"}, Bullet{code("a_b"), 1}, Bullet{}, table, Paragraph{"End."}}) ==
      "## Camp\n\n8 hours\n\n*quiet* \n\n### Tasks\n\n"
      "- **Ann:** d20 [3], **failure**\n- Rain\n  - `a_b`\n\n"
      "```\n       HP\n*Ann*  1 → 2/3\n```\n\nEnd.\n");
}

TEST_CASE("in Markdown, names stay text") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"*a* _b_ ~~c~~ ||d||", R"(\*a\* \_b\_ \~\~c\~\~ \|\|d\|\|)"},
      {"[a](b) [1](b) [[c]]", R"(\[a]\(b) [1]\(b) \[\[c]])"},
      {"max_hp a__b__c", R"(max_hp a\_\_b\_\_c)"},
      {"[1]: link", R"([1]\: link)"},
      {R"(<b> &amp; \ $x$ `y`)", R"(\<b> \&amp; \\ \$x\$ \`y\`)"},
      {":fire: https://a", R"(\:fire: https://a)"},
      {"@everyone", "@\u200beveryone"},
      {"# a", R"(\# a)"},
      {"    > a", R"(\> a)"},
      {">1", R"(\>1)"},
      {"- a", R"(\- a)"},
      {"12. a", R"(12\. a)"},
      {"-1 Iron & Aether: 2:40-5:20 (d6 [1])", "-1 Iron & Aether: 2:40-5:20 (d6 [1])"}};
  for (const auto& [name, shown] : cases) {
    CHECK(as_markdown({Line{name}}) == shown + "\n");
  }
}

TEST_CASE("in Markdown, backticks in a name do not end its code") {
  CHECK(as_markdown({Line{code("a`b")}}) == "`` a`b ``\n");
  CHECK(as_markdown({Table{{{.cells = {"```"}}}}}) == "```\n`\u200b`\u200b`\n```\n");
}

}  // namespace
}  // namespace rest::report
