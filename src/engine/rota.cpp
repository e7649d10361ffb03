#include "engine/rota.hpp"

#include <algorithm>

namespace rest {

RotaRequest rota_request(Present& present, const Step& night) {
  RotaRequest request;
  const Watch& watch = night.watch;
  if (!watch.rota) {
    return request;
  }
  if (watch.shift) {
    request.longest =
        std::clamp(present.require(present.lowering().number(*watch.shift, {}), night.id.text), 0,
                   present.situation().minutes);
  }
  const Activity& activity = present.situation().rules->activities[*watch.rota];
  const auto length =
      std::ranges::find(activity.parameters, Parameter::Kind::time, &Parameter::kind);
  for (const Choice& choice : present.situation().choices) {
    if (choice.activity != &activity) {
      continue;
    }
    Slot slot{.who = choice.who,
              .minutes = choice.origin == Choice::Origin::all ? std::nullopt : request.longest};
    if (length != activity.parameters.end()) {
      for (const Argument& given :
           choice.arguments[static_cast<Index>(length - activity.parameters.begin())]) {
        slot.minutes = given.number;
      }
    }
    request.choices.push_back(&choice);
    request.slots.push_back(slot);
  }
  return request;
}

Term rota_end(Lowering& lowering, const Step& night) {
  const Term whole = Term::constant(lowering.situation().minutes);
  if (!night.watch.until) {
    return whole;
  }
  Terms& terms = lowering.terms();
  return terms.calculate(
      Op::max, terms.calculate(Op::min, lowering.number(*night.watch.until, {}), whole), Term());
}

}  // namespace rest
