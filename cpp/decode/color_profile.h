// From the colour space of an ICC profile to sRGB, by LittleCMS. A profile that is damaged, or is
// for another kind of picture, counts as none.
#pragma once

#include "rgbd/image.h"

namespace rgbd {

/// The profile is for RGB, or for grey if the photo is.
void convertToSrgb(Photo& photo, Bytes profile);

/// Takes pixels whose four bytes are cyan, magenta, yellow and black, with 255 for no ink.
void convertInksToSrgb(Photo& photo, Bytes profile);

}  // namespace rgbd
