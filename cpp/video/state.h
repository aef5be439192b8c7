// What one frame of a video hands to the next.
#pragma once

#include "depth/depth.h"
#include "depth/fit.h"

namespace rgbd {

struct DepthReading {
  Near near = Near::Low;
  /// The lowest and highest value of the scale, if the depth is not flat.
  std::optional<std::array<float, 2>> range;
  /// The caller fixed the scale.
  bool isFixed = false;
};

struct FrameState {
  Size photo;
  /// The EXIF orientation that made the photo upright.
  int orientation = 1;
  /// The frame at half its scene's size. In place of alpha, it has the log-odds of the map.
  Photo glimpse;
  /// How many frames came before it, since the last cut.
  int age = 0;
  /// The map is of an object that the user chose.
  bool isChosen = false;
  std::optional<DepthReading> reading;
};

inline UprightPhoto smallCopyOf(FrameState state) {
  for (Rgba& pixel : state.glimpse) pixel.a = 255;
  return {.pixels = std::move(state.glimpse), .orientation = state.orientation};
}

/// An earlier result, as far as it bears on a picture.
struct Previous {
  /// Null if there is none.
  const FrameState* state = nullptr;
  /// The near end of the picture's depth is no guess, so the earlier reading does not replace it.
  bool isNearStated = false;
};

}  // namespace rgbd
