#pragma once

#include "matting/blocks.h"
#include "network/runner.h"

namespace rgbd::matting {

/// The alpha of one window. `runner` takes windows of that side.
Alpha redrawWindow(const Level& level, const Evidence& evidence, Runner& runner, Window window);

/// Brings the evidence's alpha to the level's size. `runner` redraws it on square tiles, wherever
/// it is not all clear or all solid. Neighbouring tiles overlap, and fade into each other.
Alpha redrawTiles(const Level& level, const Evidence& evidence, Runner& runner, int tileSide);

}  // namespace rgbd::matting
