#include "depth/fit.h"

#include "base/sampling.h"
#include "depth/sketch.h"

namespace rgbd {
namespace {

/// As an EXIF orientation.
constexpr int kUpsideDown = 4;

Size turned(Size size, int orientation) {
  return orientation >= 5 ? Size{size.height, size.width} : size;
}

/// Repeats rows or columns, so that every value is still a stored one.
void stretch(Raster& depth, Size shape) {
  const auto [width, height] = depth.size();
  const double ratio = static_cast<double>(shape.width) / shape.height;
  const auto side = [](double length, int most) {
    return std::clamp(static_cast<int>(std::min(length + 0.5, 1e9)), 1, most);
  };
  const Size size = width < height * ratio
                        ? Size{side(height * ratio, shape.width), std::min(height, shape.height)}
                        : Size{std::min(width, shape.width), side(width / ratio, shape.height)};
  std::visit([&](auto& image) { image = sampleGrid(image, wholeOf(image.size()), size); },
             depth.samples);
}

[[noreturn]] void failToFit(const Raster& depth, const UprightPhoto& photo) {
  const bool liesOnItsSide = haveSameShape(turned(depth.size(), 6), photo.pixels.size());
  depth.name.fail(
      ErrorCode::SizeMismatch,
      "is " + depth.size().text() + " and the " + photo.name.text + " is " +
          photo.pixels.size().text() + ", which is another shape. " +
          (liesOnItsSide ? "Turn one of them." : "Crop or resize both to the same view."));
}

/// One way that the depth may lie.
struct Reading {
  bool isFlipped = false;
  int orientation = 1;
  /// How much better its edges must agree with the photo's than those of the plain reading.
  float handicap = 0;

  void apply(Raster& depth) const {
    const int before = depth.orientation;
    if (isFlipped) orient(depth, kUpsideDown);
    depth.orientation = before;
    orient(depth, orientation);
  }
};

std::vector<Reading> plausibleReadings(const Raster& depth, const UprightPhoto& photo) {
  std::vector<Reading> readings{{}};
  // Depth that was saved beside a phone's photo lies as the photo's pixels were stored.
  const bool isSeparate =
      depth.format.placement == Placement::WholeFile || depth.format.placement == Placement::Memory;
  if (isSeparate && depth.orientation == 1 && photo.orientation != 1) {
    readings.push_back({false, photo.orientation, kClearAgreement / 4});
  }
  // PFM has the bottom row first, but AirSim and others write the top one.
  if (depth.format.container == "pfm") {
    for (const Reading& reading : std::vector(readings)) {
      readings.push_back({true, reading.orientation, reading.handicap + kClearAgreement / 2});
    }
  }
  std::erase_if(readings, [&](const Reading& reading) {
    return !haveSameShape(turned(depth.size(), reading.orientation), photo.pixels.size());
  });
  return readings;
}

float agreementOf(const Raster& depth, const Reading& reading, const PhotoSketch& photo) {
  Raster sample = thinForSketch(depth, wholeOf(depth.size()));
  reading.apply(sample);
  return edgeAgreement({toValues(std::move(sample)), false}, photo);
}

}  // namespace

bool haveSameShape(Size a, Size b) {
  constexpr double kTolerance = 1.04;
  const auto isWider = [](Size one, Size other) {
    return (one.width - 0.5) / (one.height + 0.5) >
           kTolerance * (other.width + 0.5) / (other.height - 0.5);
  };
  return !isWider(a, b) && !isWider(b, a);
}

bool canFit(const Raster& depth, const UprightPhoto& photo) {
  return !plausibleReadings(depth, photo).empty();
}

void fitToPhoto(Raster& depth, const UprightPhoto& photo) {
  const std::vector<Reading> readings = plausibleReadings(depth, photo);
  if (readings.empty()) {
    // It was either stored stretched, or left behind by an editor that cropped the photo.
    const bool wasStretched =
        depth.format.placement == Placement::Embedded &&
        agreementOf(depth, {}, PhotoSketch(photo.pixels)) > 2 * kClearAgreement;
    if (!wasStretched) failToFit(depth, photo);
    return stretch(depth, photo.pixels.size());
  }
  size_t best = 0;
  if (readings.size() > 1) {
    const PhotoSketch sketch(photo.pixels);
    std::vector<float> scores(readings.size());
    std::ranges::transform(readings, scores.begin(), [&](const Reading& reading) {
      return std::max(agreementOf(depth, reading, sketch), 0.0f) - reading.handicap;
    });
    best = std::ranges::max_element(scores) - scores.begin();
  }
  readings[best].apply(depth);
}

void fitToStatedPhoto(Raster& depth, Size stated, Size photo, int orientation) {
  const Size upright = turned(photo, orientation);
  if (haveSameShape(depth.size(), upright)) return;
  if (!haveSameShape(stated, photo) && !haveSameShape(stated, upright)) {
    depth.name.fail(ErrorCode::SizeMismatch, "was made for a picture of " + stated.text() +
                                                 ", which has since become " + photo.text() +
                                                 ". Use the photo as it was before it was edited.");
  }
  stretch(depth, upright);
}

}  // namespace rgbd
