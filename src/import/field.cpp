#include "import/field.hpp"

#include "text/json_read.hpp"
#include "text/parse.hpp"
#include "text/unicode.hpp"

namespace rest::foundry {

Field::Field(json::Value value) {
  if (!value.is(json::Kind::null)) {
    value_ = value;
  }
}

Field Field::operator[](std::string_view path) const {
  if (!value_) {
    return {};
  }
  const auto dot = path.find('.');
  for (const json::Value member : json::as_object(*value_)) {
    if (member.key() == path.substr(0, dot)) {
      return dot == std::string_view::npos ? Field(member) : Field(member)[path.substr(dot + 1)];
    }
  }
  return {};
}

std::vector<Field> Field::entries() const {
  std::vector<Field> entries;
  if (value_) {
    for (const json::Value entry : is(json::Kind::object) ? *value_ : json::as_array(*value_)) {
      if (const Field field(entry); field) {
        entries.push_back(field);
      }
    }
  }
  return entries;
}

std::string_view Field::text() const { return value_ ? trim(json::as_typed(*value_)) : ""; }

std::string_view Field::spelling() const {
  return value_ && (is(json::Kind::object) || is(json::Kind::array)) ? value_->bytes() : text();
}

std::optional<int> Field::whole(int min, int max) const {
  if (!value_ || (is(json::Kind::string) && text().empty())) {
    return std::nullopt;
  }
  return json::as_whole(*value_, min, max);
}

bool Field::flag() const { return value_ && json::as_flag(*value_); }

std::string slug(std::string_view name) {
  constexpr std::string_view curly_apostrophe = "\xe2\x80\x99";
  constexpr std::size_t most_bytes = 80;
  std::string id;
  bool between_words = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (id.size() >= most_bytes && is_utf8(id)) {
      break;
    }
    const bool upper = c >= 'A' && c <= 'Z';
    const bool beyond_ascii = static_cast<unsigned char>(c) > '\x7f';
    if (name.substr(at).starts_with(curly_apostrophe)) {
      at += curly_apostrophe.size() - 1;
    } else if (upper || beyond_ascii || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      id += between_words && !id.empty() ? "-" : "";
      id += upper ? static_cast<char>(c - 'A' + 'a') : c;
      between_words = false;
    } else if (c != '\'') {
      between_words = true;
    }
  }
  return id.empty() ? "unnamed" : id;
}

std::string identifier_of(const Field& item) {
  const std::string_view identifier = item["system.identifier"].text();
  return identifier.empty() ? slug(item["name"].text()) : std::string(identifier);
}

}  // namespace rest::foundry
