// Every property draws the same cases however the tests are run. RC_PARAMS=seed=N draws others.
// A failing case is logged whole: shrinking a rule file or a party takes minutes.

#include <cstdlib>

namespace {

[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1 noshrink=1", /*overwrite=*/0);

}  // namespace
