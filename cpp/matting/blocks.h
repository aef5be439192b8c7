// What the edges networks read and write. They work on blocks of 2×2 pixels, one to a lane, so
// that no layer has the picture's full size. For each block they choose how to weigh its features,
// as in Gharbi et al., "Deep Bilateral Learning for Real-Time Image Enhancement", 2017.
#pragma once

#include "matting/palette.h"
#include "matting/sides.h"

namespace rgbd::matting {

enum Feature : uint8_t {
  /// The alpha so far, from −1 to 1.
  kRough,
  /// The colour, less the background's nearby.
  kRed,
  kGreen,
  kBlue,
  /// Where the colour lies from the background's, at −1, to the object's, at 1.
  kMixture,
  /// How far it is from the object's.
  kForeignness,
  kPaletteSide,
  /// As `kMixture`, in depth. It is 0 as far as depth cannot be trusted.
  kDepthSide,
  kFeatures,
};

constexpr int kInputChannels = kFeatures * simd::kLanes;
/// A weight for each feature, then an offset for each pixel.
constexpr int kOutputChannels = kFeatures + simd::kLanes;

/// What is known from the last estimate of alpha.
struct Evidence {
  Alpha alpha;
  Sides sides;
  Palette palette;

  /// `estimate` has the level's size, and need only be roughly right.
  Evidence(const Level& level, Alpha estimate)
      : alpha(std::move(estimate)), sides(level, alpha), palette(level.color, alpha) {}
};

/// A square of a level, with an even side. Beyond the picture, the border repeats.
struct Window {
  int left, top, side;
};

/// The evidence may be from a level of another size.
void writeFeatures(const Level& level, const Evidence& evidence, Window window,
                   std::span<float> features);

/// The window's alpha, from its features and a network's answer to them.
void readAlpha(std::span<const float> features, std::span<const float> answer, Alpha& alpha);

}  // namespace rgbd::matting
