#include <fmt/format.h>

#include "report/outlook.hpp"
#include "report/party_table.hpp"
#include "report/section.hpp"
#include "report/unread.hpp"
#include "rest/report.hpp"
#include "text/unicode.hpp"

namespace rest {
namespace report {
namespace {

void write_heading(Page& page, const Rules& rules, const Party& party) {
  page.heading(fmt::format("{} ({}), day {}",
                           party.name.empty() ? "The party" : printable(party.name),
                           printable(rules.name), party.day));
  std::string setting;
  for (Index index = 0; index < size_of(party.setting); ++index) {
    if (const auto value = party.setting[index]) {
      extend(setting, ", ", input_words(rules.inputs[index], *value));
    }
  }
  if (!setting.empty()) {
    page.wrap(capitalized(setting));
  }
}

void write_resources(Page& page, const Wording& wording) {
  Section section(wording);
  for (Index who = 0; who < size_of(wording.party().characters); ++who) {
    const Character& character = wording.party().characters[who];
    std::string text;
    for (const Resource& resource : character.resources) {
      extend(text, ", ",
             fmt::format("{} {}/{}", spoken(resource.id.text), resource.left, resource.max));
    }
    for (Index list = 0; list < size_of(character.lists); ++list) {
      if (!character.lists[list].empty()) {
        extend(text, "; ",
               spoken(wording.rules().lists[list].id.text) + " " + listed(character.lists[list]));
      }
    }
    if (!text.empty() && !character.dead()) {
      section.add_remark(who, text);
    }
  }
  section.write(page, "Resources");
}

}  // namespace
}  // namespace report

std::string text_status(const Rules& rules, const Party& party, Style style) {
  report::Page page(style);
  const report::Wording wording(rules, party);
  report::write_heading(page, rules, party);
  page.gap();
  report::write_status_table(page, wording);
  page.gap();
  report::write_resources(page, wording);
  report::write_reminders(page, wording, "Remember");
  report::write_supplies(page, wording, "Supplies:");
  report::write_doubtful_keys(page, party);
  report::write_own_keys(page, party);
  return page.take();
}

}  // namespace rest
