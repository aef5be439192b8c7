// The plain data that goes into the library and comes out of it.
#pragma once

#include <array>
#include <list>
#include <map>
#include <optional>
#include <vector>

#include "rgbd/image.h"

namespace rgbd {

/// A photo with its depth, and what has been worked out from them.
class Picture;
/// Trained weights, ready to run.
class Network;
/// What one frame of a video hands to the next.
struct FrameState;

/// Which values are nearer the camera.
enum class Near : uint8_t { Low, High };

/// What the caller knows. Each overrides what the file or the scene suggests.
struct DepthHints {
  std::optional<Near> near;
  std::optional<std::vector<float>> holes;
  std::optional<std::array<float, 2>> range;
};

/// The object that a user asks for.
struct Choice {
  struct Bounds {
    float left, top, right, bottom;
  };
  struct Point {
    float x, y;
    /// Whether it is on the object.
    bool keep = true;
  };

  std::optional<Bounds> box;
  std::vector<Point> points;

  bool empty() const { return !box && points.empty(); }
};

/// A method's own steps, switched on or off by name.
using Switches = std::map<std::string, bool, std::less<>>;

struct DetectOptions {
  /// For the methods that have weights.
  Network* network = nullptr;
  /// Laplacian propagation. Left empty, the method decides.
  std::optional<bool> propagate;
  Switches switches;
  /// For semantic-fusion: the network of weights/dinov2-small.safetensors.
  Network* backbone = nullptr;
  /// In the photo's pixels.
  Choice choice;
};

struct Detection {
  /// At the photo's size, from 0 to 1.
  Map map;
  /// The expected overlap with the true object. Empty if the method cannot tell.
  std::optional<float> confidence;
  std::shared_ptr<const FrameState> state;
};

/// Values above this are part of an object.
constexpr float kSalient = 0.5f;

/// The pixels of row `y` from `begin` to before `end`.
struct Stretch {
  int y, begin, end;
};

struct SalientObject {
  Box box;
  /// The centroid, measured like the box: the first pixel's centre is at 0.5.
  double centerX = 0, centerY = 0;
  /// In pixels.
  double area = 0;
  /// The mean saliency.
  double score = 0;
  /// Its pixels, in no order. Empty unless they were asked for.
  std::list<Stretch> shape;
  /// From 1.
  int id = 0;
  /// The median stored depth. Empty without depth, or where that has only holes.
  std::optional<float> distance;
  /// With a camera, its centre at that distance: x right, y down and z forward.
  std::optional<std::array<double, 3>> position;
};

/// A pinhole camera, in pixels of a photo of `size`. The first pixel's centre is at 0, 0.
struct Camera {
  double fx, fy, cx, cy;
  Size size;
};

struct ObjectOptions {
  float threshold = kSalient;
  bool keepsShapes = false;
  /// It needs depth that holds distances.
  std::optional<Camera> camera;
  /// In a video, the last frame's objects. The same object keeps its id.
  std::span<const SalientObject> previous;
};

/// One object of a map, drawn.
struct ObjectMask {
  int id = 0;
  int left = 0, top = 0;
  /// The pixels of its box: 255 on the object, and 0 elsewhere.
  Image<uint8_t> levels;
};

/// A place in the map's pixels that a crop must be centred on, as far as the edges allow.
struct Focus {
  double x, y;
};

/// How a cut-out is set in the finished picture.
struct Framing {
  /// With this, the result is cropped to what is not clear, plus this share of its longer side
  /// all round.
  std::optional<double> margin;
  /// With this, the result is scaled to fit, and centred in exactly this size.
  std::optional<Size> size;
  /// Without `size`, a larger result is reduced to this.
  int longerSide = INT32_MAX;
  /// With this, the result is opaque.
  std::optional<Rgba> background;
};

struct CutoutOptions {
  /// Without this, all that stands out is kept.
  std::optional<ObjectMask> object;
  Framing framing;
};

/// The scores of a map that was cut at one threshold.
struct BinaryScores {
  double precision = 0;
  double recall = 0;
  /// With β² = 0.3: Achanta et al., "Frequency-tuned Salient Region Detection", 2009.
  double f = 0;
  /// Fan et al., "Enhanced-alignment Measure for Binary Foreground Map Evaluation", 2018.
  double e = 0;
};

/// The field's measures of a map against a true mask. docs/scoring.md defines them.
struct Scores {
  double s = 0;
  double mae = 0;
  double weightedF = 0;
  /// At twice the map's mean.
  BinaryScores adaptive;
  /// Entry t counts the levels from t upward as salient.
  std::array<BinaryScores, 256> curve;
};

}  // namespace rgbd
