#include "text/parse.hpp"

#include "support/catch.hpp"

namespace rest {

TEST_CASE("whole numbers are read as people type them") {
  CHECK(parse_whole(" +5 ") == 5);
  CHECK(parse_whole("12.0") == 12);
  CHECK(parse_whole("010") == 10);
  CHECK(parse_whole("-1000000") == -1'000'000);
  for (const char* text : {"", "1.5", "1000001", "nan", "inf", "+-1", "1 2", "0x10", "1,000"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_whole(text));
  }
}

TEST_CASE("times are hours, kept in minutes") {
  CHECK(parse_time("2") == 120);
  CHECK(parse_time("1.5") == 90);
  CHECK(parse_time("1:30") == 90);
  CHECK(parse_time("45m") == 45);
  CHECK_FALSE(parse_time("-1"));
  CHECK_FALSE(parse_time("1:60"));
  CHECK(format_time(65) == "1:05");
}

}  // namespace rest
