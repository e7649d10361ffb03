#include <algorithm>
#include <cstdlib>
#include <optional>

#include "engine/failure.hpp"
#include "engine/program.hpp"
#include "engine/recorder.hpp"
#include "engine/rota.hpp"
#include "engine/state.hpp"
#include "formula/arithmetic.hpp"
#include "rest/engine.hpp"

namespace rest {
namespace {

using Verb = Effect::Change::Verb;

/// Runs a program on a state. Whether it records is settled at compile time, since a forecast
/// runs millions of nights and records none.
template <bool Recording>
class Machine {
 public:
  Machine(const Plan& plan, State& state, const Table& table)
      : plan_(&plan),
        program_(plan.program.get()),
        state_(&state),
        table_(table),
        cells_(state.cells.data()),
        nodes_(program_->nodes.data()) {
    if constexpr (Recording) {
      recorder_.emplace(plan, *table.journal, [this](Operand operand) { return value(operand); });
    }
  }

  void night() {
    for (const Nightly& nightly : program_->nightly) {
      cells_[nightly.cell] = nightly.value;
    }
    const int day = plan_->party.day + (state_->days_done++ * program_->days_in_a_night);
    day_key_ = static_cast<std::uint64_t>(day) << 32U;
    record([&](Recorder& recorder) { recorder.begin_day(state_->days_done); });
    const Action* const first = program_->actions.data();
    const Index end = size_of(program_->actions);
    for (Index next = 0; next < end;) {
      action_ = first + next;
      record([&](Recorder& recorder) { recorder.at(action_->site); });
      // Over half of all actions are jumps, and a test for them is cheaper than the switch.
      if (const auto* const jump = std::get_if<action::Jump>(&action_->what)) [[likely]] {
        next = perform(*jump, next + 1);
        continue;
      }
      next = dispatch(action_->what, next + 1,
                      std::make_index_sequence<std::variant_size_v<decltype(Action::what)>>());
    }
  }

 private:
  /// `std::visit`, but as a switch that the compiler can inline; it gives the next action.
  template <class What, std::size_t... Kinds>
  [[gnu::always_inline]] Index dispatch(const What& what, Index next,
                                        std::index_sequence<Kinds...> /*all*/) {
    const std::size_t kind = what.index();
    std::ignore =
        ((kind == Kinds && (next = perform(*std::get_if<Kinds>(&what), next), true)) || ...);
    return next;
  }

  template <class Write>
  void record(Write write) {
    if constexpr (Recording) {
      write(*recorder_);  // NOLINT(bugprone-unchecked-optional-access): set when recording.
    }
  }

  [[nodiscard]] const Site& site() const { return program_->sites[action_->site]; }

  [[nodiscard]] std::string_view rule() const {
    return step_name({.scene = site().scene, .day = 1});
  }

  /// A cell, or a ramp of one, is nearly every operand, and takes no call.
  [[gnu::always_inline]] int value(Operand operand) {
    if (operand >= 0) [[likely]] {
      return cells_[operand];
    }
    const Node& node = nodes_[~operand];
    return node.kind == Node::Kind::ramp && node.first >= 0 ? node.ramp.at(cells_[node.first])
                                                            : evaluate(node);
  }

  [[gnu::noinline]] int evaluate(const Node& node) {
    switch (node.kind) {
      case Node::Kind::ramp:
        return node.ramp.at(value(node.first));
      case Node::Kind::calculate: {
        const int left = value(node.first);
        if (const std::int64_t result = calculate(node.op, left, value(node.second));
            fits(result)) {
          return static_cast<int>(result);
        }
        break;
      }
      case Node::Kind::both:
        return value(node.first) != 0 && value(node.second) != 0 ? 1 : 0;
      case Node::Kind::one_of:
        return value(node.first) != 0 || value(node.second) != 0 ? 1 : 0;
      case Node::Kind::choose:
        return value(value(node.first) != 0 ? node.second : node.third);
      case Node::Kind::roll:
        return roll(node);
      case Node::Kind::fail:
        break;
    }
    fail(node);
  }

  [[noreturn]] void fail(const Node& node) const {
    raise_failure(program_->failures[node.failure], *plan_->rules, plan_->party, rule());
  }

  int roll(const Node& node) {
    const int count = value(node.first);
    const int sides = value(node.second);
    if (count < 0 || count > limits::dice_in_a_roll || sides < 1 || sides > limits::number) {
      fail(node);
    }
    int sum = 0;
    for (int die = 0; die < count; ++die) {
      sum += roll_die(static_cast<Index>(node.third), sides);
    }
    return sum;
  }

  [[gnu::always_inline]] int roll_die(Index index, int sides) {
    const Stream& stream = program_->streams[index];
    const auto rolled = static_cast<std::uint32_t>(cells_[stream.rolled]++);
    const int face = table_.dice->roll({&stream.roller, sides, stream.key + day_key_ + rolled});
    record([&](Recorder& recorder) { recorder.face(sides, face); });
    return face;
  }

  /// `into` grows by the size of the change.
  void store(Index cell, std::int64_t to, Index into) {
    const int from = std::exchange(cells_[cell], static_cast<int>(to));
    if (into != uncounted) {
      cells_[into] = static_cast<int>(
          std::min<std::int64_t>(cells_[into] + std::abs(to - from), Term::highest));
    }
    record([&](Recorder& recorder) {
      if (from != to) {
        recorder.change(cell, from, cells_[cell]);
      }
    });
  }

  Index perform(const action::Jump& jump, Index next) {
    const std::uint32_t past_low = static_cast<std::uint32_t>(value(jump.value)) - jump.low;
    record([](Recorder& recorder) { recorder.roll(); });
    return past_low <= jump.span ? next : jump.to;
  }

  /// A number that is already out of range is not pushed back by a change the other way.
  template <Verb Which>
  Index perform(const action::Change<Which>& change, Index next) {
    const std::int64_t amount = value(change.amount);
    record([&](Recorder& recorder) { recorder.roll(static_cast<int>(amount), change.reasons); });
    const std::int64_t now = cells_[change.cell];
    if constexpr (Which == Verb::raise) {
      store(change.cell, std::max(now, std::min<std::int64_t>(now + amount, value(change.high))),
            change.into);
    } else if constexpr (Which == Verb::lower) {
      store(change.cell, std::min(now, std::max<std::int64_t>(now - amount, change.low)),
            change.into);
    } else {
      store(change.cell, std::clamp<std::int64_t>(amount, change.low, value(change.high)),
            change.into);
    }
    return next;
  }

  Index perform(const action::LowerWorst& lower, Index next) {
    const auto cells = lower.cells.of(program_->cell_lists);
    PerAbility<int> left{};
    std::ranges::transform(cells, left.begin(), [&](Index cell) { return cells_[cell]; });
    for (int points = value(lower.amount); points > 0 && std::ranges::max(left) > 0; --points) {
      --*std::ranges::max_element(left);
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
      store(cells[index], left[index], lower.into);
    }
    return next;
  }

  Index perform(const action::Give& give, Index next) {
    for (const Recipient& recipient : give.recipients.of(program_->recipients)) {
      if (cells_[recipient.cell] == 0 && value(recipient.dead) == 0) {
        store(recipient.cell, 1, give.into);
        cells_[recipient.cell] = give.grant;
      }
    }
    return next;
  }

  Index perform(const action::Check& check, Index next) {
    constexpr int d20 = 20;
    // All that can fail comes before the die, so that nobody rolls in vain.
    const std::int64_t bonus = value(check.bonus);
    const int edge = value(check.edge);
    const std::optional<int> dc = check.dc ? std::optional(value(*check.dc)) : std::nullopt;
    int face = roll_die(check.stream, d20);
    if (edge != 0) {
      const int other = roll_die(check.stream, d20);
      face = edge > 0 ? std::max(face, other) : std::min(face, other);
    }
    const int total = cells_[check.total] =
        static_cast<int>(std::min<std::int64_t>(face + bonus, Term::highest));
    record([&](Recorder& recorder) { recorder.check(check, edge, total, dc); });
    return dc && total < *dc ? check.if_failed : next;
  }

  Index perform(const action::Say& say, Index next) {
    record([&](Recorder& recorder) { recorder.say(say); });
    return next;
  }

  Index perform(const action::Offer& offer, Index next) {
    bool spends = value(offer.advised) != 0;
    if (Recording && table_.chooser != nullptr) {
      spends = table_.chooser->spend_hit_die(
          {site().subject, site().scene.activity, offer.sides, spends}, party_in(*plan_, *state_),
          *table_.journal);
    }
    return spends ? next : offer.if_declined;
  }

  Index perform(const action::LayOutRota& rota, Index next) {
    const auto slots = rota.slots.of(program_->slots);
    lay_out_rota(
        slots, value(rota.until), rota.longest,
        [&](const Slot& slot) { return value(slot.kept) != 0; },
        [&](const Slot& slot, int from, int to) {
          cells_[slot.from] = from;
          cells_[slot.to] = to;
        });
    record([&](Recorder& recorder) { recorder.rota(slots, state_->cells); });
    return next;
  }

  Index perform(const action::Encounter& encounter, Index next) {
    record([&](Recorder& recorder) { recorder.encounter(encounter); });
    return next;
  }

  Index perform(const action::Fight& fight, Index next) {
    const Request& request = plan_->request;
    bool stressful = true;
    if (state_->fights_done < request.fights.size()) {
      stressful = take_in(request.fights[state_->fights_done++]);
    } else if (Recording && request.ask_about_fights && table_.chooser != nullptr) {
      stressful = take_in(table_.chooser->fight(party_in(*plan_, *state_), *table_.journal));
    } else if (fight.if_none_told) {
      return *fight.if_none_told;
    }
    cells_[fight.stressful] += stressful ? 1 : 0;
    return next;
  }

  /// Gives whether it was stressful.
  bool take_in(const Fight& fight) {
    Journal unread;
    Journal& journal = Recording ? *table_.journal : unread;
    const std::size_t first = journal.events.size();
    apply_fight(*plan_, *state_, fight, journal);
    record([&](Recorder& recorder) { recorder.adopt_since(first); });
    return fight.stressful;
  }

  const Plan* plan_;
  const Program* program_;
  State* state_;
  Table table_;
  int* cells_;
  const Node* nodes_;
  const Action* action_ = nullptr;
  std::uint64_t day_key_ = 0;
  std::optional<Recorder> recorder_;
};

template <bool Recording>
void run_nights(const Plan& plan, State& state, const Table& table, int days) {
  Machine<Recording> machine(plan, state, table);
  for (int day = 0; day < days; ++day) {
    machine.night();
  }
}

}  // namespace

void run(const Plan& plan, State& state, const Table& table, int days) {
  if (table.journal != nullptr) {
    run_nights<true>(plan, state, table, days);
  } else {
    run_nights<false>(plan, state, table, days);
  }
}

}  // namespace rest
