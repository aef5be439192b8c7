// Judging from small copies whether a picture is depth, and whether it is this photo's.
// The limits were set on parts of NLPR and DUTS. docs/accuracy.md has figures from other parts.
#pragma once

#include "depth/coding.h"

namespace rgbd {

/// An edge's direction as a doubled angle, so that its two senses agree. The length is below 1,
/// and near it for a strong edge.
struct Edge {
  float cosine = 0;
  float sine = 0;
};

/// Evenly spaced pixels of `part`: all that a sketch looks at.
Raster thinForSketch(const Raster& raster, Box part);
Photo thinForSketch(const Photo& photo);

struct PhotoSketch {
  explicit PhotoSketch(const Photo& photo);

  Photo colors;
  Image<Edge> edges;
};

/// Of a picture that may be depth.
struct DepthSketch {
  /// `values` has NaN for holes. If they are not levels from 0 to 255, they are scaled to that.
  DepthSketch(const Map& values, bool areLevels);

  Map levels;
  Image<Edge> edges;
  /// The share of change that is undone within a few pixels. Texture has much, and surfaces little.
  float roughness = 0;
  /// From the lowest level to the highest.
  float span = 0;
  /// Nearly all of it is a ground and one other level, as in a stencil or a mask.
  bool hasTwoLevels = false;
  /// Its values were coded in colours.
  bool isColored = false;
};

DepthSketch sketchAsDepth(const Raster& raster, Box part, Coding coding);

/// How much better than by chance the photo's edges follow the depth's, up to about 1.
float edgeAgreement(const DepthSketch& depth, const PhotoSketch& photo);

/// Unrelated pictures seldom reach this.
constexpr float kClearAgreement = 0.12f;

/// Whether the edges agree, and it is no grey copy, stencil or drawing of the photo.
bool showsDepthOf(const DepthSketch& depth, const PhotoSketch& photo,
                  float leastAgreement = kClearAgreement);

}  // namespace rgbd
