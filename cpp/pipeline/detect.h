// From an open picture to a saliency map.
#pragma once

#include "base/resize.h"
#include "pipeline/methods.h"
#include "video/sequence.h"

namespace rgbd {

/// A method's map at the size of the picture's scene.
Map detectInScene(const Method& method, const Picture& picture, const DetectOptions& options);

struct Findings {
  /// Empty if the method has none.
  std::optional<float> confidence;
  FrameState state;
};

/// A method's map at `size`, row by row. In a video, `previous` is what the same method found in
/// the last frame.
Findings detect(const Method& method, const Picture& picture, const DetectOptions& options,
                Size size, const RowSink& sink, const Previous& previous = {});

/// A method's map at the photo's size.
Map detect(const Method& method, const Picture& picture, const DetectOptions& options);

}  // namespace rgbd
