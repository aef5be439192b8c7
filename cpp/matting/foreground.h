// Foreground colours follow Forte and Pitié, "Approximate Fast Foreground Colour Estimation", 2021.
#pragma once

#include "matting/matte.h"

namespace rgbd::matting {

/// Gives the photo the matte's alpha, and takes the old background's colour out of mixed pixels.
/// Clear pixels become all zeros.
void applyMatte(const Matte& matte, Photo& photo);

}  // namespace rgbd::matting
