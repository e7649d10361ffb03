#include "party/object_writer.hpp"

#include <utility>

#include "rest/id.hpp"
#include "text/json_write.hpp"

namespace rest {

std::optional<json::Value> ObjectWriter::find(std::string_view key) const {
  if (!object_) {
    return std::nullopt;
  }
  for (const json::Value member : *object_) {
    if (member.key() == key) {
      return member;
    }
  }
  return object_->find(fold(key));
}

std::vector<json::Value> ObjectWriter::members() const {
  return object_ ? std::vector<json::Value>(object_->begin(), object_->end())
                 : std::vector<json::Value>();
}

void ObjectWriter::put(std::string_view key, std::optional<json::Value> member, std::string json) {
  if (member) {
    patch_->replace(*member, std::move(json));
  } else if (object_) {
    patch_->append(*object_, key, std::move(json));
  } else {
    new_members_.push_back(json::string(key) + ": " + json);
  }
}

void ObjectWriter::erase(std::optional<json::Value> member) {
  if (object_ && member) {
    patch_->erase(*object_, *member);
  }
}

std::string ObjectWriter::new_json(std::string_view before_each,
                                   std::string_view before_end) const {
  std::string json = "{";
  for (const std::string& member : new_members_) {
    json.append(json.size() > 1 ? "," : "").append(before_each).append(member);
  }
  return json.append(before_end).append("}");
}

}  // namespace rest
