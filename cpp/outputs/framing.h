// How a cut-out is set in the finished picture.
#pragma once

#include <optional>

#include "picture/picture.h"

namespace rgbd {

struct Framing {
  /// With this, the result is cropped to what is not clear, plus this share of its longer side
  /// all round.
  std::optional<double> margin;
  /// With this, the result is scaled to fit, and centred in exactly this size.
  std::optional<Size> size;
  /// Without `size`, a larger result is reduced to this.
  int longerSide = INT32_MAX;
  /// With this, the result is opaque.
  std::optional<Rgba> background;

  /// By how much a cut-out is scaled, if this much of it is kept.
  double scaleFor(Size kept) const;
  Size scaledSize(Size kept) const;
};

/// Throws InvalidArgument if there is a margin and all is clear, and TooLarge if it makes the
/// result so.
Photo frame(Photo cut, const Framing& framing);

/// The picture's photo at this size, to draw on.
Photo takePhoto(Picture&& picture, Size size);

}  // namespace rgbd
