// The core's front door: from an open picture to a saliency map.
#pragma once

#include "base/resize.h"
#include "pipeline/methods.h"

namespace rgbd {

struct DetectOptions {
  /// For the methods that need one.
  Network* network = nullptr;
  /// Laplacian propagation. Left empty, the method decides.
  std::optional<bool> propagate;
  Switches switches;
};

/// A method's map at the size of the picture's scene.
Map detectInScene(const Method& method, const Picture& picture, const DetectOptions& options);

/// A method's map at `size`, row by row.
void detect(const Method& method, const Picture& picture, const DetectOptions& options, Size size,
            const RowSink& sink);

/// A method's map at the photo's size.
Map detect(const Method& method, const Picture& picture, const DetectOptions& options);

}  // namespace rgbd
