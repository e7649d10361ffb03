#include "batch/request.hpp"

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rest/error.hpp"
#include "text/json_read.hpp"
#include "text/suggest.hpp"
#include "text/unicode.hpp"

namespace rest::batch {
namespace {

using json::Kind;
using json::Value;

constexpr auto keys =
    std::to_array<std::string_view>({"id", "procedure", "words", "inputs", "days", "seed", "party",
                                     "rules", "only", "except", "rolls", "dice", "encounter"});

/// The elements of a list, or a lone value.
std::vector<std::string> texts_in(Value value) {
  if (!value.is(Kind::array)) {
    return {std::string(json::as_typed(value))};
  }
  std::vector<std::string> texts;
  for (const Value element : value) {
    texts.emplace_back(json::as_typed(element));
  }
  return texts;
}

std::string with_commas(Value value) { return fmt::to_string(fmt::join(texts_in(value), ",")); }

void read_member(Value value, BatchRequest& request) {
  const std::string folded = fold(value.key());
  const std::string_view key = folded;
  Call& call = request.call;
  if (key == "procedure") {
    call.procedure = json::as_text(value);
  } else if (key == "party") {
    request.party = json::as_object(value);
  } else if (key == "words") {
    call.words = value.is(Kind::array) ? texts_in(value) : split_words(json::as_text(value));
  } else if (key == "inputs") {
    for (const Value input : json::as_object(value)) {
      if (!input.is(Kind::null)) {
        call.inputs.emplace_back(input.key(), json::as_typed(input));
      }
    }
  } else if (key == "seed") {
    call.seed = json::as_typed(value);
  } else if (key == "days") {
    call.days = json::as_typed(value);
  } else if (key == "rules") {
    call.rules = json::as_text(value);
  } else if (key == "only") {
    call.only = with_commas(value);
  } else if (key == "except") {
    call.except = with_commas(value);
  } else if (key == "rolls") {
    call.rolls = with_commas(value);
  } else if (key == "dice") {
    call.dice = json::as_text(value);
  } else if (key == "encounter") {
    call.encounters = texts_in(value);
  } else if (key != "id") {
    fail_at(value.key_where(),
            fmt::format("a request has no {}{}", quote(value.key()), suggest(value.key(), keys)));
  }
}

void read_members(Value root, BatchRequest& request) {
  if (!root.is(Kind::object)) {
    fail_at(root.where(), R"(a request is an object on one line, such as {"procedure": "long"})");
  }
  if (const auto id = root.find("id")) {
    request.id = id->bytes();
  }
  for (const Value member : root) {
    // A party that came out null must not fall through to the campaign.
    if (!member.is(Kind::null) || fold(member.key()) == "party") {
      read_member(member, request);
    }
  }
  if (request.call.procedure.empty()) {
    fail_at(root.where(), R"(a request needs a "procedure", such as "long" or "edit")");
  }
  if (fold(request.call.procedure) == "edit") {
    request.call.procedure.clear();
  }
}

}  // namespace

void parse_line(Line line, const std::string& stream_name, BatchRequest& request) {
  if (line.too_long) {
    throw Error(Fault::usage, fmt::format("the line is longer than the limit of {} MiB",
                                          limits::file_bytes >> 20U));
  }
  if (line.text == "[" || line.text == "{" || line.text.find("}\r{") != std::string::npos) {
    throw Error(Fault::usage,
                "a batch has one whole request on each line, and its lines end in LF or CRLF; jq "
                "-c writes that form");
  }
  try {
    request.document = std::make_shared<const json::Document>(
        Source{stream_name, std::move(line.text), line.number});
    read_members(request.document->root(), request);
  } catch (const Error& error) {
    // The JSON readers blame a file, but a request stands for a command line.
    throw error.restated(Fault::usage, error.what());
  }
}

}  // namespace rest::batch
