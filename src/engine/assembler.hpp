#pragma once

#include <cstdint>
#include <vector>

#include "engine/program.hpp"
#include "engine/terms.hpp"

namespace rest {

/// Appends actions to a program, and points its jumps once their targets are known.
class Assembler {
 public:
  /// A place in the program. In an action it stands for the index that `finish` puts there.
  using Label = Index;

  Assembler(Program& program, Terms& terms) : program_(&program), terms_(&terms) {}

  /// Whose doing the next actions are.
  void enter(const Site& site);
  [[nodiscard]] const Site& site() const { return site_; }

  template <class What>
  void add(const What& what) {
    terms_->check_size();
    Action& action = program_->actions.emplace_back();
    action.what.emplace<What>(what);
    action.site = site_index();
  }

  [[nodiscard]] Label new_label();
  void place(Label label);
  [[nodiscard]] Label label_here();

  void jump(Label to) { jump_if(terms_->operand({}), false, to); }
  /// False if the test is sure to fail, so that what follows need not be compiled.
  bool jump_unless(Term test, Label to);

  void finish();

 private:
  Index site_index();
  /// Whether the last action does nothing but jump to this label.
  [[nodiscard]] bool ends_with_jump_to(Label label) const;
  void jump_if(Operand test, bool truth, Label to);

  Program* program_;
  Terms* terms_;
  Site site_;
  bool site_listed_ = false;
  std::vector<Index> labels_;
  /// In the order placed, and so by position.
  std::vector<Label> placed_;
};

}  // namespace rest
