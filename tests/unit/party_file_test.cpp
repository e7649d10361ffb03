#include "rest/party_file.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <rapidcheck.h>

#include "rest/engine.hpp"
#include "support/catch.hpp"

namespace rest {
namespace {

using Words = std::vector<std::string>;

/// Keys that begin "my" are the GM's own.
constexpr std::string_view sample = R"({
  "my_first": [1.50, 1e2, {}],
  "Rules": "ashkrim",
  "setting": { "my_weather": "\u00e9\/", "Season": "WINTER" },
  "stock": { "Rations": "6", "ale": 1, "wine": 2, "tent": true },
  "characters": [
    {
      "name": "Mara", "my_player": null, "level": 5.0, "HP": 12, "Max HP": "+44",
      "hit_dice": { "D10": { "max": 5 }, "d6": 2 },
      "abilities": { "Constitution": 14.5, "str": null, "my_luck": 3 },
      "skills": {}, "saves": null, "proficiencies": "stealth, nature",
      "gear": { "sword": { "my_price": 15.00 }, "torch": 2 },
      "resources": { "rage": 2, "wind": { "left": 0, "max": 1, "my_page": -0 } },
      "conditions": ["prone", { "id": "blessed", "from": "Bran" }, "poisoned"],
      "routine": { "camp": "watch" }, "my_end": {"hp": 1}
    },
    { "max_hp": 9, "hp": 9, "hit_dice": "d8", "conditions": [], "name": "Bran" },
    { "name": "Tom", "hp": 1, "max_hp": 2, "hit_dice": "2d8+1d6", "conditions": null }
  ],
  "my_last": "x"
})";

struct Layout {
  std::string_view line_end;
  std::string_view indent;
  std::string_view colon;
  std::string_view comma;
};

constexpr std::array layouts{Layout{"\n", "  ", ": ", ","}, Layout{"\r\n", "    ", " : ", ","},
                             Layout{"\n", "\t", ": ", ","}, Layout{"\r", " ", ":", " ,"},
                             Layout{"", "", ": ", ", "},    Layout{"", "", ":", ","}};

std::string laid_out(json::Value value, const Layout& layout, const std::string& margin) {
  if (value.empty()) {
    return std::string(value.bytes());
  }
  const std::string inner = margin + std::string(layout.indent);
  std::string text(1, value.bytes().front());
  for (const json::Value member : value) {
    text.append(text.size() > 1 ? layout.comma : "").append(inner);
    if (value.is(json::Kind::object)) {
      text.append("\"").append(member.key()).append("\"").append(layout.colon);
    }
    text += laid_out(member, layout, inner);
  }
  return text + margin + value.bytes().back();
}

std::string sample_in(const Layout& layout) {
  const json::Document document({"sample", std::string(sample)});
  return laid_out(document.root(), layout, std::string(layout.line_end));
}

const BoundRules& rules() {
  static const Rules loaded = load_rules("ashkrim", {}, {});
  return loaded;
}

struct Saved {
  std::string text;
  Party party;
};

Saved save(const std::string& text, const Words& words) {
  const PartyFile file(Source{"party.json", text});
  const Party before = file.read(rules());
  Party after = prepare(rules(), before, read_request(rules(), before, {.words = words})).party;
  return {file.with_party(file.party_json(rules(), before, after)), std::move(after)};
}

/// A party written from nothing, so that two can be compared whatever their files looked like.
std::string plain_form(Party party) {
  const auto tidy = [](std::vector<Item>& items) {
    std::erase_if(items, [](const Item& item) { return item.count == 0 && item.notches == 0; });
  };
  tidy(party.stock);
  for (Character& character : party.characters) {
    character.where = {};
    character.hit_dice_follow_level = false;
    tidy(character.gear);
    std::erase_if(character.hit_dice, [](const HitDice& pool) { return pool.max == 0; });
  }
  const PartyFile blank = PartyFile::blank("ashkrim");
  return blank.party_json(rules(), blank.read(rules()), party);
}

void gather_own_keys(json::Value value, Words& found) {
  for (const json::Value member : value) {
    if (member.key().starts_with("my")) {
      found.push_back(std::string(member.key()).append(member.bytes()));
    } else {
      gather_own_keys(member, found);
    }
  }
}

Words own_keys(const std::string& text) {
  Words found;
  gather_own_keys(json::Document({"saved", text}).root(), found);
  return found;
}

/// One of the choices between bars, with each # a digit.
std::string one_of(std::string_view choices) {
  Words list(1);
  for (const char c : choices) {
    if (c == '|') {
      list.emplace_back();
    } else {
      list.back() += c;
    }
  }
  std::string word = *rc::gen::elementOf(list);
  for (char& c : word) {
    c = c == '#' ? *rc::gen::elementOf(std::string("01235")) : c;
  }
  return word;
}

Words random_edits() {
  Words words;
  for (int count = *rc::gen::elementOf(std::array{1, 2, 3, 6}); count > 0; --count) {
    if (*rc::gen::elementOf(std::array{true, false, false, false})) {
      words.push_back(one_of(
          "stock:ration-=#|stock:wine+=#|stock:tent=#|stock:rope+=#|stock:ale.die=d6|party:day=#|"
          "party:name=\"é\n|setting:season=|setting:danger=risky|party:-Bran|party:-Tom|"
          "party:+Ann#"));
      if (words.back().starts_with("party:+")) {
        words.emplace_back("hp=3/4");
      }
      continue;
    }
    words.push_back(
        one_of("Mara:|Mara:|Bran:|Tom:|all:") +
        one_of("hp-=#|hp=#/"
               "9|max_hp+=#|temp_hp=#|level=#|class=a\\b|class=|con=1#|str=#.5|saves.dex=-#|"
               "ability_damage.str=#|skills.survival=#|hit_dice=d6|hit_dice=2d8+1d4|hit_dice=3d8|"
               "hit_dice.d8-=#|hit_dice.d10.max=#|hit_dice.d6.max+=#|gear.sword+=#|gear.torch=#|"
               "gear.sword.notches=#|gear.torch.improved=yes|gear.bow.kind=weapon|gear.bow=#|"
               "resources.rage=#/5|resources.wind.max=#|resources.rage.recharge=short|"
               "resources.wind.regain=1d4+#|+prone|-prone|-blessed|+blessed|-poisoned|+odd#|"
               "proficiencies+=medicine|proficiencies=|routine.camp=prayer,watch|routine.camp="));
  }
  return words;
}

TEST_CASE("what is saved reads back as the edited party, and keeps what is the GM's") {
  const bool holds = rc::check([] {
    const Layout layout = layouts.at(*rc::gen::elementOf(std::array{0U, 1U, 2U, 3U, 4U, 5U}));
    const std::string first = sample_in(layout);
    std::string text = first;
    for (int round = 0; round < 4; ++round) {
      const Words words = random_edits();
      Saved saved;
      if (test::error_of([&] { saved = save(text, words); }).starts_with("2: ")) {
        continue;  // Such as an edit to someone who has left.
      }
      RC_LOG() << rc::toString(words) << '\n';
      text = saved.text;
      const Saved again = save(text, {});
      RC_ASSERT(again.text == text);
      RC_ASSERT(plain_form(again.party) == plain_form(saved.party));
      RC_ASSERT(own_keys(text) == own_keys(first));
      for (const char line_end : {'\r', '\n'}) {
        RC_ASSERT((std::ranges::count(text, line_end) > 0) ==
                  (std::ranges::count(first, line_end) > 0));
      }
    }
  });
  CHECK(holds);
}

TEST_CASE("one changed hit point changes one digit, in any layout") {
  for (const Layout& layout : layouts) {
    const std::string text = "\xef\xbb\xbf\n" + sample_in(layout) + " \n";
    std::string expected = text;
    expected[text.find("12", text.find("\"HP\"")) + 1] = '1';
    CHECK(save(text, {"Mara:hp-=1"}).text == expected);
    CHECK(save(text, {"Mara:hp=12", "level=5", "stock:ration=6"}).text == text);
  }
}

TEST_CASE("a newcomer is laid out as the file is") {
  for (const Layout& layout : std::span(layouts).first(3)) {
    const std::string margin =
        std::string(layout.line_end).append(layout.indent).append(layout.indent);
    const std::string inner = margin + std::string(layout.indent);
    const std::string text = save(sample_in(layout), {"party:+Ann", "hp=3/4"}).text;
    const std::string wanted =
        fmt::format(R"(}},{0}{{{1}"name": "Ann",{1}"hp": 3,{1}"max_hp": 4{0}}})", margin, inner);
    CHECK(text.find(wanted) != std::string::npos);
  }
}

/// What the words make of the members that one sheet has besides those that are required.
std::string sheet_after(const std::string& members, const Words& words) {
  const std::string head = R"({"characters": [{"name": "A", "hp": 1, "max_hp": 1, )";
  const std::string text = save(head + members + "}]}", words).text;
  return text.substr(head.size(), text.size() - head.size() - 3);
}

TEST_CASE("a short form stays until it cannot say what is so") {
  CHECK(sheet_after(R"("level": 2, "hit_dice": "d8")", {"A:level=3"}) ==
        R"("level": 3, "hit_dice": "d8")");
  CHECK(sheet_after(R"("level": 2, "hit_dice": "d8")", {"A:hit_dice-=1"}) ==
        R"("level": 2, "hit_dice": { "d8": { "left": 1, "max": 2 } })");
  CHECK(sheet_after(R"("gear": {"Bow": 2})", {"A:gear.bow.notches=1"}) ==
        R"("gear": {"Bow": { "count": 2, "notches": 1 }})");
}

TEST_CASE("dice given with a count stop following the level, and the other way round") {
  CHECK(sheet_after(R"("level": 2, "hit_dice": "d8")", {"A:hit_dice=2d8"}) ==
        R"("level": 2, "hit_dice": "2d8")");
  CHECK(sheet_after(R"("level": 2, "hit_dice": "2d8")", {"A:hit_dice=d8"}) ==
        R"("level": 2, "hit_dice": "d8")");
}

TEST_CASE("a new level brings a hit die after some were spent, unless words give the dice") {
  const auto sheet = [](int level, int left, int max) {
    return fmt::format(R"("level": {}, "hit_dice": {{"d8": {{"left": {}, "max": {}}}}})", level,
                       left, max);
  };
  CHECK(sheet_after(sheet(2, 1, 2), {"A:level+=1"}) == sheet(3, 2, 3));
  CHECK(sheet_after(sheet(3, 0, 3), {"A:level=1"}) == sheet(1, 0, 1));
  CHECK(sheet_after(sheet(2, 1, 2), {"A:level=3", "hit_dice.max+=1"}) == sheet(3, 1, 3));
  CHECK(sheet_after(sheet(2, 1, 2), {"A:level=3", "hit_dice=3"}) == sheet(3, 3, 3));
  CHECK(sheet_after(sheet(2, 1, 5), {"A:level=3"}) == sheet(3, 1, 5));
}

TEST_CASE("a new maximum alone does not fill a pool that left its count unsaid") {
  CHECK(sheet_after(R"("resources": {"ki": {"max": 2}})", {"A:resources.ki.max=5"}) ==
        R"("resources": {"ki": {"max": 5, "left": 2}})");
  CHECK(sheet_after(R"("resources": {"ki": {"left": null, "max": 2}})", {"A:resources.ki.max=5"}) ==
        R"("resources": {"ki": {"left": 2, "max": 5}})");
  CHECK(sheet_after(R"("hit_dice": {"d8": {"left": null, "max": 2}})", {"A:hit_dice.max=5"}) ==
        R"("hit_dice": {"d8": {"left": 2, "max": 5}})");
}

TEST_CASE("every number of a sheet is set by a word of its name, saved, and read back") {
  const std::string text = save(std::string(sample), {"Mara:skills.survival=2"}).text;
  const Party party = save(text, {}).party;
  std::set<Field> fields;
  for (const Index owner : {Index{0}, the_party}) {
    for (const FieldRef ref : refs_of(party, owner)) {
      fields.insert(ref.field);
      const std::string name = field_name(rules(), party, ref);
      const int value = ref.field == Field::item_die ? 6 : 1;
      std::string word = fmt::format(
          "{}={}", name, ref.field == Field::item_die ? "d6" : field_json(ref.field, value));
      if (ref.field == Field::condition) {
        continue;  // Its word is +NAME.
      }
      if (word.starts_with("stock.")) {
        word[word.find('.')] = ':';
      } else {
        word.insert(0, owner == the_party ? "party:" : "Mara:");
      }
      CAPTURE(word);
      CHECK(get(save(save(text, {word}).text, {}).party, ref) == value);
    }
  }
  // These rules have no shared track.
  CHECK(fields.size() == static_cast<std::size_t>(last_field));
}

TEST_CASE("an ability is written where it has its value") {
  CHECK(sheet_after(R"("abilities": {"strength": null, "str": 9})", {"A:str=10"}) ==
        R"("abilities": {"strength": null, "str": 10})");
}

TEST_CASE("commas follow what a list loses and gains") {
  const std::string three = R"("conditions": ["a", "b", "c"])";
  CHECK(sheet_after(three, {"A:-a"}) == R"("conditions": ["b", "c"])");
  CHECK(sheet_after(three, {"A:-b", "-c", "+d"}) == R"("conditions": ["a", "d"])");
  CHECK(sheet_after(three, {"A:-a", "-b", "-c"}) == R"("conditions": [])");
  CHECK(sheet_after(three, {"A:-a", "-b", "-c", "+d"}) == R"("conditions": ["d"])");
}

}  // namespace
}  // namespace rest
