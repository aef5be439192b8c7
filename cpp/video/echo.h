// Holding a map still: the last one is moved along the optical flow, and trusted where the frames
// then agree.
#pragma once

#include <optional>

#include "rgbd/image.h"

namespace rgbd {

/// The last map as it would be in this frame, at the size of a glimpse.
struct Echo {
  Map logOdds;
  /// From 0 to 1.
  Map trust;
};

/// A scene's colours at half their size.
Photo glimpseOf(const Photo& color);

/// Keeps a map of probabilities in the glimpse's alpha.
void remember(const Map& map, Photo& glimpse);

/// `before` has a map remembered. Empty if there is a cut between the two.
std::optional<Echo> findEcho(const Photo& now, const Photo& before);

/// Blends the echo into a map of probabilities. `age` is how many frames the echo draws on.
void blendIn(const Echo& echo, int age, Map& map);

}  // namespace rgbd
