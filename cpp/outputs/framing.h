// How a cut-out is set in the finished picture.
#pragma once

#include "picture/picture.h"

namespace rgbd {

/// By how much a cut-out is scaled, if this much of it is kept.
double scaleFor(Size kept, const Framing& framing);
Size scaledSize(Size kept, const Framing& framing);

/// Throws InvalidArgument if there is a margin and all is clear, and TooLarge if it makes the
/// result so.
Photo frame(Photo cut, const Framing& framing);

/// The picture's photo at this size, to draw on.
Photo takePhoto(Picture&& picture, Size size);

}  // namespace rgbd
