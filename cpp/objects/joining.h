#pragma once

#include "objects/parts.h"

namespace rgbd {

/// Gives the parts of each thing one label, and shares the crumbs out among their neighbours.
/// `levels` are the support's, or NaN if there is none.
void joinParts(const Surface& surface, const Map& levels, const Cells& chosen, Parts& parts);

}  // namespace rgbd
