#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "evaluation/grants.hpp"
#include "request/number_edits.hpp"

namespace rest {

/// Gives characters the hit dice, pools and hit points that follow from edits to their classes,
/// levels, features and abilities. What differs from the rules' old grant was set by hand, and
/// stays.
class SheetBuilder {
 public:
  /// Must be made before any of the edits.
  SheetBuilder(const BoundRules& rules, Party& party, Journal& journal, NumberEdits& numbers,
               std::span<const Edit> edits);

  /// Whether it must be made before `build`. The others come after, so that they can spend or
  /// change what was granted.
  [[nodiscard]] bool waits_for(const Edit& edit) const;
  void build();

 private:
  struct Sheet {
    /// The last edit that grants may follow from.
    const Edit* cause = nullptr;
    /// A word gives a class or a level, and with it every pool that is missing.
    bool gives_class = false;
    // What words give by hand.
    bool gives_hit_points = false;
    bool gives_hit_dice = false;
    std::set<std::string> sized_pools;
    Grants old_grants;
    std::vector<HitDice> old_dice;
  };

  static void note_by_hand(const Edit& edit, Sheet& sheet);
  void build_hit_dice(const Sheet& sheet, const Grants& grants);
  void remove_pools(const Sheet& sheet, const Grants& grants);
  void build_pool(const Sheet& sheet, const Resource& granted);
  void build_hit_points(const Sheet& sheet, const Grants& grants);
  [[nodiscard]] std::string word_for(Index who, const std::string& what) const;

  const BoundRules* rules_;
  Party* party_;
  Journal* journal_;
  NumberEdits* numbers_;
  std::map<Index, Sheet> sheets_;
};

}  // namespace rest
