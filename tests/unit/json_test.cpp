#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "support/catch.hpp"
#include "text/json_read.hpp"

namespace rest::json {
namespace {

std::string any_blanks() { return *rc::gen::element<std::string>("", " ", "\r\n\t"); }

std::string any_string(const std::string& prefix) {
  return '"' + prefix + *rc::gen::element<std::string>("", "é", R"(\\)", R"(\")", R"(\u00e9\n)") +
         *rc::gen::element<std::string>("", ",: ", R"(\\)", R"(\ud83d\udc09)") + '"';
}

std::string any_json(int depth) {
  const int shape = *rc::gen::inRange(0, depth > 0 ? 4 : 2);
  if (shape == 0) {
    return *rc::gen::element<std::string>("null", "true", "false", "0", "-0", "-12", "100", "1.50",
                                          "-1E+2", "18446744073709551616", "-9223372036854775808");
  }
  if (shape == 1) {
    return any_string("");
  }
  std::string text = shape == 2 ? "[" : "{";
  for (int left = *rc::gen::inRange(0, 4); left > 0; --left) {
    text += shape == 2 ? "" : any_blanks() + any_string(std::to_string(left)) + any_blanks() + ":";
    text += any_blanks() + any_json(depth - 1) + any_blanks() + (left > 1 ? "," : "");
  }
  return text + (shape == 2 ? "]" : "}");
}

void expect_same(Value value, const nlohmann::ordered_json& expected) {
  RC_ASSERT(nlohmann::ordered_json::parse(value.bytes()).dump() == expected.dump());
  if (expected.is_string()) {
    RC_ASSERT(std::string(value.text()) == expected.get<std::string>());
  }
  std::size_t index = 0;
  for (const Value inner : value) {
    expect_same(inner, value.is(Kind::array) ? expected.at(index++)
                                             : expected.at(std::string(inner.key())));
  }
}

TEST_CASE("every JSON value knows its own bytes, however it is spelt") {
  CHECK(rc::check([] {
    const std::string text = any_blanks() + any_json(3) + any_blanks();
    const Document document({"any.json", text});
    expect_same(document.root(), nlohmann::ordered_json::parse(text));
  }));
}

bool opens(const std::string& text) {
  try {
    return Document({"any.json", text}).root().node().end > 0;
  } catch (const Error& error) {
    return std::string_view(error.what()).starts_with("duplicate key");
  }
}

TEST_CASE("damaged JSON opens only if nlohmann accepts it") {
  CHECK(rc::check([] {
    std::string text = any_json(2);
    text.insert(*rc::gen::inRange<std::size_t>(0, text.size() + 1),
                *rc::gen::element<std::string>("\"", "\\", ",", ":", "}", "]", "0", "-", ".", "e",
                                               "\t", "\f", "\x7f", "\xc3", "\xef\xbb\xbf"));
    RC_ASSERT(opens(text) == nlohmann::json::accept(text));
  }));
}

TEST_CASE("JSON at the edges of Unicode and of double is judged strictly") {
  const std::string padding(40, ' ');
  const std::string zeros(308, '0');
  for (const std::string& text :
       std::vector<std::string>{"0e999", "1e-999", "1.7e308", "1" + zeros, R"("\u0000")"}) {
    CAPTURE(text);
    CHECK(opens(std::string(padding).append(text).append(padding)));
  }
  for (const std::string& text : std::vector<std::string>{
           "9e308", "9" + zeros, "9" + zeros + ".5", R"("\udc09")", R"({"\udc09": 1})",
           R"("\ud83d")", "\"\xed\xb0\x89\"", "\"\xc0\xaf\"", std::string("1\0 2", 4)}) {
    CAPTURE(text);
    CHECK_FALSE(opens(std::string(padding).append(text).append(padding)));
  }
}

}  // namespace
}  // namespace rest::json
