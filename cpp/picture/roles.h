// Telling photos, depth maps and masks apart, for files that come with no word of what they are.
#pragma once

#include "depth/depth.h"
#include "depth/sketch.h"

namespace rgbd {

enum class Role : uint8_t { Photo, Depth, Mask };

struct RoleGuess {
  /// Its role if no other picture says more.
  Role alone = Role::Photo;
  /// Its role if its edges follow a photo's.
  Role besidePhoto = Role::Photo;
  /// It is grey, and only its smoothness says that it is depth.
  bool isOnlySmooth = false;
};

/// What a picture says of its role. It is small, so that pictures can be decoded one at a time.
struct RoleClues {
  Size size;
  RoleGuess guess;
  std::optional<PhotoSketch> asPhoto;
  std::optional<DepthSketch> asDepth;
};

RoleClues readClues(Raster picture);

/// A picture that may be anything is called a photo.
std::vector<Role> guessRoles(std::span<const RoleClues* const> pictures);

/// Whether the photo is clearly depth, and the depth clearly a photo.
bool areSwapped(const Raster& photo, const Raster& depth);

/// Whether its colours are grey, or those of a known way to draw depth.
bool hasDepthColors(const Photo& picture);

/// Whether a picture with these colours could be neither depth nor a mask.
bool isSurelyPhoto(const Photo& picture);

/// Whether what was read as depth has a mask's few values.
bool mayBeMask(const Depth& depth);

}  // namespace rgbd
