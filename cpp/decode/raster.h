#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "decode/file.h"
#include "decode/format.h"

namespace rgbd {

/// Grey at its full precision, or 8-bit colour.
using Samples = std::variant<Image<uint8_t>, Image<uint16_t>, Map, Photo>;

/// A decoded picture, before it is taken as a photo or as depth.
struct Raster {
  Samples samples;
  InputName name;
  Format format;
  int bitDepth = 8;
  /// The value of white. It is 0 for measurements, which have none.
  float white = 255;
  /// Whether the file stores floating-point numbers.
  bool isFloat = false;
  /// The ICC profile, if it has one.
  std::vector<uint8_t> profile;
  /// The EXIF orientation that has been applied.
  int orientation = 1;
  /// As a picture, its lowest grey is white. As depth, the values stand as they are.
  bool isNegative = false;

  Size size() const;
  const Photo* color() const { return std::get_if<Photo>(&samples); }
};

/// Takes over interleaved samples: grey or RGB, each perhaps with alpha. `values` has one row for
/// each of the picture's. Where wide samples are transparent, they become NaN.
template <class Sample>
Raster makeRaster(Image<Sample> values, int channels);

/// Writes each 16-bit sample to `values` as a float.
void widen(std::span<const uint16_t> samples, float* values);

/// Applies an EXIF orientation, 1 to 8.
void orient(Raster& raster, int orientation);

Raster crop(const Raster& raster, Box part);

/// The stored values, or for colour, the luma. Transparent pixels are NaN.
Map toValues(Raster raster);

/// In sRGB.
Photo toPhoto(Raster raster);

}  // namespace rgbd
