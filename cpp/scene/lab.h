#pragma once

#include "rgbd/image.h"

namespace rgbd {

/// CIE L*a*b* under D65, one plane for each channel. L runs from 0 to 100.
struct LabImage {
  Map l, a, b;
};

LabImage toLab(const Photo& photo);

}  // namespace rgbd
