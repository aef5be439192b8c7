#include "outputs/phosphenes.h"

#include <cmath>
#include <vector>

#include "rgbd/error.h"

namespace rgbd {
namespace {

/// Each electrode's brightness, from 0 to 255.
Map stimulate(const Photo& photo, const MapRows& map, Size electrodes) {
  constexpr float kSteps = 7;
  // A black object must show too.
  constexpr float kDarkest = 0.5f;
  const Photo color = resize(photo, electrodes);
  Map levels = map.resized(electrodes);
  for (size_t i = 0; i < levels.area(); ++i) {
    const float luma =
        static_cast<float>(299 * color[i].r + 587 * color[i].g + 114 * color[i].b) / 255000;
    levels[i] = std::round(levels[i] * std::lerp(kDarkest, 1.0f, luma) * kSteps) * (255 / kSteps);
  }
  return levels;
}

struct Falloff {
  int electrode;
  float light;
};

/// A Gaussian spot is the product of one such profile across and one down.
std::vector<Falloff> profile(int pixels, int electrodes, double sigma) {
  const double pitch = static_cast<double>(pixels) / electrodes;
  std::vector<Falloff> falloffs(pixels);
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const int electrode = static_cast<int>((pixel + 0.5) / pitch);
    const double distance = (pixel + 0.5 - (electrode + 0.5) * pitch) / sigma;
    falloffs[pixel] = {electrode, static_cast<float>(std::exp(-distance * distance / 2))};
  }
  return falloffs;
}

}  // namespace

void drawPhosphenes(Photo& photo, const MapRows& map, Size electrodes) {
  constexpr double kSigmaInPitches = 0.2;
  map.expectShapeOf(photo.size());
  if (electrodes.width > photo.width() || electrodes.height > photo.height()) {
    throw Error(ErrorCode::InvalidArgument,
                "A grid of " + electrodes.text() + " phosphenes does not fit a photo of " +
                    photo.size().text() + ". Ask for fewer columns and rows.");
  }
  const Map levels = stimulate(photo, map, electrodes);
  const double sigma =
      kSigmaInPitches * std::min(static_cast<double>(photo.width()) / electrodes.width,
                                 static_cast<double>(photo.height()) / electrodes.height);
  const std::vector<Falloff> across = profile(photo.width(), electrodes.width, sigma);
  const std::vector<Falloff> down = profile(photo.height(), electrodes.height, sigma);
  for (int y = 0; y < photo.height(); ++y) {
    const float* row = levels.row(down[y].electrode);
    std::ranges::transform(across, photo.row(y), [row, light = down[y].light](Falloff column) {
      const auto gray = static_cast<uint8_t>(row[column.electrode] * column.light * light);
      return Rgba{gray, gray, gray, 255};
    });
  }
}

}  // namespace rgbd
