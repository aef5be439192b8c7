// What is left of the salient cells once their support is taken away.
#pragma once

#include "objects/support.h"

namespace rgbd {

/// What a cell belongs to.
enum Standing : uint8_t {
  kNothing,
  /// A thing that has no support, or is flat against it, as a poster is.
  kLoose,
  kStanding,
  /// Small things that stand near the camera. Creases part these, as a cup from the book under it.
  /// In anything else they would part a chair's back from its seat.
  kGoods,
};

/// A `Standing` for each cell. Where the map chose the support, the things on it take its place.
/// `levels` are the support's.
Cells findStanding(const Surface& surface, const Support& support, const Map& levels,
                   const Cells& salient);

/// Adds the cells that go on from goods without a step, down to the support.
void extendGoods(const Surface& surface, const Map& levels, Cells& chosen);

}  // namespace rgbd
