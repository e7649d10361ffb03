#include <string>
#include <tuple>
#include <variant>

#include <fmt/format.h>

#include "report/json_values.hpp"
#include "rest/party_file.hpp"
#include "rest/report.hpp"
#include "text/json_write.hpp"
#include "text/parse.hpp"

namespace rest {
namespace {

/// Appends events as JSON objects. `batch` writes millions, so no tree of values is built.
class EventWriter {
 public:
  EventWriter(std::string& out, const Result& result)
      : out_(&out), result_(&result), journal_(&result.journal) {}

  void write(const Event& event) {
    event_ = &event;
    std::visit([&](const auto& what) { this->write_members(what); }, event.what);
    *out_ += '}';
  }

 private:
  [[nodiscard]] std::string_view name(Index who) const {
    return result_->after.characters[who].id.text;
  }

  /// `key` is a member's name with its comma, quotes and colon.
  void text(std::string_view key, std::string_view value) {
    *out_ += key;
    json::append_string(*out_, value);
  }

  void number(std::string_view key, int value) {
    const fmt::format_int digits(value);
    out_->append(key).append(digits.data(), digits.size());
  }

  void value(std::string_view key, Field field, std::optional<int> held) {
    out_->append(key).append(held ? field_json(field, *held) : std::string("null"));
  }

  void hours(std::string_view key, int minutes) {
    out_->append(key).append(fmt::format("{:g}", static_cast<double>(minutes) / minutes_in_hour));
  }

  template <class List, class Write>
  void list(std::string_view key, const List& elements, Write write) {
    out_->append(key).push_back('[');
    for (const auto& element : elements) {
      if (out_->back() != '[') {
        *out_ += ',';
      }
      write(element);
    }
    *out_ += ']';
  }

  /// `type` is the start of the object, up to the end of that member.
  void open(std::string_view type) {
    *out_ += type;
    const auto ref = [](const Event& event) { return std::tie(event.scene, event.who, event.day); };
    // Neighbours mostly share these members, and copying them is faster than writing them.
    if (context_event_ != nullptr && ref(*context_event_) == ref(*event_)) {
      out_->append(*out_, context_at_, context_size_);
      return;
    }
    context_event_ = event_;
    context_at_ = out_->size();
    if (event_->who != the_party) {
      text(R"(,"who":)", name(event_->who));
    }
    text(R"(,"step":)", step_name(*event_));
    if (event_->scene.actor != the_party && event_->scene.actor != event_->who) {
      text(R"(,"by":)", name(event_->scene.actor));
    }
    if (result_->plan.request.days > 1) {
      number(R"(,"day":)", event_->day);
    }
    context_size_ = out_->size() - context_at_;
  }

  void dice(Slice<Face> faces, Slice<Modifier> modifiers, int total) {
    list(R"(,"dice":)", faces.of(journal_->faces), [&](const Face& die) {
      number(R"({"sides":)", die.sides);
      number(R"(,"face":)", die.face);
      *out_ += '}';
    });
    list(R"(,"modifiers":)", modifiers.of(journal_->modifiers), [&](const Modifier& modifier) {
      number(R"({"by":)", modifier.by);
      text(R"(,"because":)", modifier.because);
      edge(modifier.edge);
      *out_ += '}';
    });
    number(R"(,"total":)", total);
  }

  void edge(Edge edge) {
    if (edge != Edge::none) {
      text(R"(,"with":)", edge == Edge::advantage ? "advantage" : "disadvantage");
    }
  }

  void write_members(const event::Began& began) {
    open(R"({"type":"activity")");
    if (const std::string& arguments = journal_->texts[began.arguments]; !arguments.empty()) {
      text(R"(,"arguments":)", arguments);
    }
  }

  void write_members(const event::Skipped& skipped) {
    open(R"({"type":"skip")");
    text(R"(,"text":)", journal_->texts[skipped.reason]);
  }

  void write_members(const event::Note& note) {
    open(R"({"type":"note")");
    text(R"(,"text":)", journal_->texts[note.text]);
  }

  void write_members(const event::Roll& roll) {
    open(R"({"type":"roll")");
    if (roll.table != nullptr) {
      text(R"(,"table":)", roll.table->id.text);
    }
    dice(roll.dice, roll.modifiers, roll.total);
  }

  void write_members(const event::Check& check) {
    open(R"({"type":"check")");
    if (!check.skill.empty()) {
      text(check.save ? R"(,"save":)" : R"(,"skill":)", check.skill);
    }
    edge(check.edge);
    dice(check.dice, check.modifiers, check.total);
    if (check.dc) {
      number(R"(,"dc":)", *check.dc);
    }
    if (check.result && !check.kind->is_plain()) {
      number(R"(,"natural":)", check.natural);
      text(R"(,"result":)", check.kind->results[*check.result].id.text);
    }
    if (check.result) {
      *out_ += check.success ? R"(,"success":true)" : R"(,"success":false)";
    }
  }

  void write_members(const event::Change& change) {
    open(R"({"type":"change")");
    text(R"(,"field":)", field_name(*result_->plan.rules, result_->after, change.ref));
    value(R"(,"from":)", change.ref.field, change.from);
    value(R"(,"to":)", change.ref.field, change.to);
  }

  void write_members(const event::Rewrite& rewrite) {
    const Rewriting& rewriting = journal_->rewritings[rewrite.rewriting];
    const auto side = [&](std::string_view key, const std::vector<std::string>& texts) {
      if (rewriting.list) {
        list(key, texts, [&](const std::string& each) { text("", each); });
      } else {
        out_->append(key).append(texts.empty() ? "null" : json::string(texts.front()));
      }
    };
    open(R"({"type":"change")");
    text(R"(,"field":)", rewriting.field);
    side(R"(,"from":)", rewriting.from);
    side(R"(,"to":)", rewriting.to);
  }

  void write_members(const event::Roster& roster) {
    open(roster.joins ? R"({"type":"join")" : R"({"type":"leave")");
    if (!roster.joins) {
      text(R"(,"who":)", journal_->texts[roster.name]);
    }
  }

  void write_members(const event::Rota& rota) {
    open(R"({"type":"rota")");
    list(R"(,"shifts":)", rota.shifts.of(journal_->shifts), [&](const Shift& shift) {
      out_->append(R"({"who":)").append(shift.who ? json::string(name(*shift.who)) : "null");
      number(R"(,"from_minute":)", shift.from);
      number(R"(,"to_minute":)", shift.to);
      *out_ += '}';
    });
  }

  void write_members(const event::Encounter& encounter) {
    open(R"({"type":"encounter")");
    if (encounter.minute) {
      hours(R"(,"hour":)", *encounter.minute);
    }
    if (encounter.watcher) {
      text(R"(,"watcher":)", name(*encounter.watcher));
    }
    list(R"(,"surprised":)", encounter.surprised.of(journal_->characters),
         [&](Index who) { text("", name(who)); });
  }

  std::string* out_;
  const Result* result_;
  const Journal* journal_;
  const Event* event_ = nullptr;
  /// The last event whose "who", "step", "by" and "day" were written, and where they are in `out_`.
  const Event* context_event_ = nullptr;
  std::size_t context_at_ = 0;
  std::size_t context_size_ = 0;
};

/// JSON has line breaks only between its tokens, so they and their indentation can just go.
void append_on_one_line(std::string& out, std::string_view json) {
  const auto line_end = [&] { return std::min(json.find('\n'), json.find('\r')); };
  if (line_end() == std::string_view::npos) {
    out += json;
    return;
  }
  for (std::size_t cut = json.find_first_of("\r\n"); cut != std::string_view::npos;
       cut = json.find_first_of("\r\n")) {
    out += json.substr(0, cut);
    json.remove_prefix(json.find_first_not_of("\r\n \t", cut));
  }
  out += json;
}

/// The member "reminders", and a comma.
void append_reminders(std::string& out, const Party& party, std::span<const Reminder> all) {
  out += R"("reminders":[)";
  for (const Reminder& reminder : all) {
    out += &reminder == all.data() ? "{" : ",{";
    const auto member = [&](std::string_view key, std::string_view value, char end) {
      json::append_string(out += key, value);
      out += end;
    };
    if (reminder.who != the_party) {
      member(R"("who":)", party.characters[reminder.who].id.text, ',');
    }
    if (reminder.condition != nullptr) {
      member(R"("condition":)", reminder.condition->id.text, ',');
    }
    member(R"("text":)", reminder.text, '}');
  }
  out += "],";
}

}  // namespace

std::string json_status(const BoundRules& rules, const Party& party, std::string_view party_json,
                        std::string_view rules_folder) {
  report::Json status{{"format", format_version}, {"rules", rules.name}};
  report::set_unless_empty(status, "rules_folder", rules_folder);
  report::set_unless_empty(status, "unread", report::unread_json(party));
  // The party goes in as bytes: parsing it would round and respell the GM's own numbers.
  std::string out = report::dump(status);
  out.back() = ',';
  append_reminders(out, party, reminders(rules, party));
  return out.append("\n\"party\":").append(party_json).append("}\n");
}

void append_json_report(std::string& out, const Result& result, std::string_view party_json,
                        const JsonOptions& options) {
  const Request& request = result.plan.request;
  const std::string_view new_line = options.one_line ? "" : "\n";
  out += '{';
  if (!options.id.empty()) {
    out += R"("id":)";
    append_on_one_line(out, options.id);
    out += ',';
  }
  out.append(R"("format":)").append(std::to_string(format_version)).append(R"(,"rules":)");
  json::append_string(out, result.plan.rules->name);
  if (!options.rules_folder.empty()) {
    out += R"(,"rules_folder":)";
    json::append_string(out, options.rules_folder);
  }
  out += R"(,"procedure":)";
  json::append_string(out, request.name());
  out.append(R"(,"seed":")").append(fmt::format_int(request.seed).c_str());
  out.append(R"(","saved":)").append(options.saved ? "true," : "false,");
  if (const Party& party = result.plan.party; !party.unread.empty()) {
    out.append(R"("unread":)").append(report::dump(report::unread_json(party))).push_back(',');
  }
  out.append(new_line).append(R"("events":[)");
  EventWriter writer(out, result);
  for (const Event& event : result.journal.events) {
    if (&event != result.journal.events.data()) {
      out += ',';
    }
    if (!options.one_line) {
      out += "\n  ";
    }
    writer.write(event);
  }
  out.append(new_line).append("],").append(new_line);
  append_reminders(out, result.after,
                   reminders(*result.plan.rules, result.after, result.plan.inputs));
  out.append(new_line).append(R"("party":)");
  if (options.one_line) {
    append_on_one_line(out, party_json);
  } else {
    out += party_json;
  }
  out += "}\n";
}

}  // namespace rest
