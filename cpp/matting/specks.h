#pragma once

#include "matting/level.h"

namespace rgbd::matting {

/// Clears each island that is nowhere half solid, or holds less than `leastIsland` pixels' worth
/// of alpha. Then fills holes by the same rule. What is near the largest's size always stays.
void removeSpecks(Alpha& alpha, double leastIsland, double leastHole);

/// Takes out what `support`, of the same size, does not bear out: small islands in which it is
/// nowhere nearly solid, and holes in which it is so everywhere. There, what has the background's
/// colour is more often a label or a gleam than a gap.
void removeStrays(Alpha& alpha, const Alpha& support);

}  // namespace rgbd::matting
