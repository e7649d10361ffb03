#include "import/json_field.hpp"

#include "text/json_read.hpp"
#include "text/parse.hpp"

namespace rest::importer {

JsonField::JsonField(json::Value value) {
  if (!value.is(json::Kind::null)) {
    value_ = value;
  }
}

JsonField JsonField::operator[](std::string_view path) const {
  if (!value_) {
    return {};
  }
  const auto dot = path.find('.');
  for (const json::Value member : json::as_object(*value_)) {
    if (member.key() == path.substr(0, dot)) {
      return dot == std::string_view::npos ? JsonField(member)
                                           : JsonField(member)[path.substr(dot + 1)];
    }
  }
  return {};
}

std::vector<JsonField> JsonField::entries() const {
  std::vector<JsonField> entries;
  if (value_) {
    for (const json::Value entry : is(json::Kind::object) ? *value_ : json::as_array(*value_)) {
      if (const JsonField field(entry); field) {
        entries.push_back(field);
      }
    }
  }
  return entries;
}

std::string_view JsonField::text() const { return value_ ? trim(json::as_typed(*value_)) : ""; }

std::string_view JsonField::spelling() const {
  return value_ && (is(json::Kind::object) || is(json::Kind::array)) ? value_->bytes() : text();
}

std::optional<int> JsonField::whole(int min, int max) const {
  if (!value_ || (is(json::Kind::string) && text().empty())) {
    return std::nullopt;
  }
  return json::as_whole(*value_, min, max);
}

bool JsonField::flag() const { return value_ && json::as_flag(*value_); }

}  // namespace rest::importer
