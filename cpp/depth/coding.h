// The ways in which a colour picture can hold depth.
#pragma once

#include "depth/colormap.h"

namespace rgbd {

struct Coding {
  enum class Kind : uint8_t {
    Gray,
    /// Green and blue are empty, as when a GPU's one-channel texture is saved.
    Red,
    /// 24 bits. Red is the lowest byte in CARLA's, and the highest in RLBench's.
    PackedRedLow,
    PackedRedHigh,
    /// Record3D's: the hue grows with the distance, and red is a hole.
    Hue,
    ColorMap,
  };

  Kind kind = Kind::Gray;
  /// Of a ColorMap.
  const Coloring* map = nullptr;

  /// Empty for grey.
  std::string_view name() const;
  bool isPacked() const { return kind == Kind::PackedRedLow || kind == Kind::PackedRedHigh; }
  /// Whether the values are positions from 0 to 1, with their holes found.
  bool isDrawn() const { return kind == Kind::Hue || kind == Kind::ColorMap; }
  bool operator==(const Coding&) const = default;
};

/// How the picture holds depth, or nothing if it has other colours.
std::optional<Coding> findCoding(const Raster& raster);
std::optional<Coding> findCoding(const Photo& picture, Box part);

/// The values. Transparent pixels are NaN.
Map decodeValues(Raster raster, Coding coding);

}  // namespace rgbd
