// An open picture at the size of a screen.
#pragma once

#include "picture/picture.h"

namespace rgbd::explain {

/// What is transparent is seen against the backdrop that the methods see.
Photo previewPhoto(const Photo& photo, int longerSide);

/// Evenly spaced values, since an average would hide holes and invent distances.
Map previewDepth(const Depth& depth, int longerSide);

}  // namespace rgbd::explain
