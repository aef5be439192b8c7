// The core's front door: from an open picture to a saliency map.
#pragma once

#include "base/resize.h"
#include "pipeline/methods.h"

namespace rgbd {

/// A method's map at the size of the picture's scene.
Map detectInScene(const Method& method, const Picture& picture, const DetectOptions& options);

/// A method's map at `size`, row by row. Returns its confidence, if the method has one.
std::optional<float> detect(const Method& method, const Picture& picture,
                            const DetectOptions& options, Size size, const RowSink& sink);

/// A method's map at the photo's size.
Map detect(const Method& method, const Picture& picture, const DetectOptions& options);

}  // namespace rgbd
