// The background is blurred on a small grid, with the subject painted out of it first, so that
// none of the subject's colour can spread.
#include "outputs/blur.h"

#include <cmath>

#include "base/grid.h"
#include "outputs/enlarge.h"
#include "outputs/framing.h"

namespace rgbd {
namespace {

using simd::Floats;

/// In the scene's pixels.
constexpr int kCellSide = 2;
/// In cells, at a strength of 1.
constexpr float kWidestSigma = 2.2f;
/// About what the grid itself blurs by.
constexpr float kGridSigma = 0.6f;

/// The background's light, and its nearness in the first lane. The last lanes are weights.
enum Field : uint8_t { kLight, kNearness, kFields };

/// 1 in cells that have nothing of the subject in or beside them, and 0 in the others.
Map findClearCells(const Map& coverage) {
  // Faint hair counts as the subject's, and a map's even haze does not.
  constexpr float kTrace = 0.1f;
  const float haze = std::min(std::ranges::min(coverage), kSalient - kTrace);
  grid::Grid<1> touched(coverage.size());
  std::ranges::transform(coverage, touched.begin(), [=](float share) {
    return grid::Cell<1>{Floats{share > kSalient ? 1.0f : 0.0f}};
  });
  grid::sumNeighbors(touched);
  Map clear(coverage.size());
  for (size_t i = 0; i < clear.area(); ++i) {
    clear[i] = touched[i][0][0] > 0 ? 0.0f : coverage[i] > haze + kTrace ? 0.02f : 1.0f;
  }
  return clear;
}

/// The background everywhere, also behind the subject.
grid::Grid<kFields> paintOutSubject(const Scene& scene, const Map& coverage) {
  const Map clear = findClearCells(coverage);
  const Photo color = resize(scene.color(), coverage.size());
  const Map nearness =
      scene.hasDepth() ? resize(scene.nearness(), coverage.size()) : Map(coverage.size(), 0);
  grid::Grid<kFields> plate(coverage.size());
  for (size_t i = 0; i < plate.area(); ++i) {
    // Squares are near enough to light, in which highlights bloom as they do through a lens.
    const Floats levels = colorOf(color[i]);
    const float weight = std::max(clear[i], 1e-12f);
    plate[i] = {levels * levels * weight, Floats{nearness[i], 0, 0, 1} * weight};
  }
  grid::fillMeans(plate, 0.01f);
  return plate;
}

/// The mean nearness of what stands out. It is none without a subject, or without useful depth.
std::optional<float> findFocus(const Scene& scene, const Map& map) {
  if (!scene.hasDepth() || scene.relief() == 0) return std::nullopt;
  float sum = 0;
  float count = 0;
  for (size_t i = 0; i < map.area(); ++i) {
    sum += map[i] > kSalient ? scene.nearness()[i] : 0;
    count += map[i] > kSalient ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// From 0 to 1. Even what is as near as the subject is a little soft.
float defocus(float nearness, float focus) {
  constexpr float kLeast = 0.15f;
  constexpr float kShallowest = 0.25f;
  const float distance =
      nearness < focus ? (focus - nearness) / std::max(focus, kShallowest) : nearness - focus;
  return kLeast + (1 - kLeast) * distance;
}

/// Blurs each cell by the sigma in `sigmas`, as heat spreads: in steps toward its neighbours' mean.
void diffuse(grid::Grid<1>& light, const Map& sigmas) {
  constexpr float kVarianceOfStep = 2.0f / 3;
  const float widest = std::ranges::max(sigmas);
  const int steps = static_cast<int>(std::ceil(widest * widest / kVarianceOfStep));
  grid::Grid<1> sums(light.size());
  for (int step = 0; step < steps; ++step) {
    const float gain = 1 / (kVarianceOfStep * static_cast<float>(steps));
    std::ranges::copy(light, sums.begin());
    grid::sumNeighbors(sums);
    for (size_t i = 0; i < light.area(); ++i)
      light[i][0] += (sums[i][0] * (1.0f / 9) - light[i][0]) * (sigmas[i] * sigmas[i] * gain);
  }
}

/// The blurred background's colour, and in the last lane the share of the photo that shows through.
grid::Grid<1> blurPlate(const Scene& scene, const Map& map, float strength) {
  const Size cells{scene.size().width / kCellSide, scene.size().height / kCellSide};
  const grid::Grid<kFields> plate = paintOutSubject(scene, resize(map, cells));
  const std::optional<float> focus = findFocus(scene, map);
  grid::Grid<1> light(cells);
  Map sigmas(cells);
  for (size_t i = 0; i < light.area(); ++i) {
    light[i][0] = plate[i][kLight];
    sigmas[i] = strength * kWidestSigma * (focus ? defocus(plate[i][kNearness][0], *focus) : 1);
  }
  diffuse(light, sigmas);
  for (size_t i = 0; i < light.area(); ++i) {
    light[i][0] = simd::sqrt(simd::clamp(light[i][0], 0, 255 * 255));
    light[i][0][3] = std::max(0.0f, 1 - sigmas[i] / kGridSigma);
  }
  return light;
}

void blendRow(Rgba* pixels, std::span<const float> saliency, grid::Interpolator<1>& plate, int y) {
  // Where the map is fairly sure either way, it counts as certain.
  constexpr float kRamp = 2.5f;
  for (const auto& span : plate.row(y)) {
    const Floats left = span.left[0];
    const Floats change = span.right[0] - left;
    for (int x = span.begin; x < span.end; ++x) {
      const float subject = 0.5f + (saliency[x] - kSalient) * kRamp;
      if (subject >= 1) continue;
      Floats color = left + change * plate.shares()[x];
      const float sharp = std::max(subject, color[3]);
      if (sharp > 0) color += (colorOf(pixels[x]) - color) * sharp;
      const uint8_t alpha = pixels[x].a;
      pixels[x] = toPixel(color);
      pixels[x].a = alpha;
    }
  }
}

}  // namespace

Photo blurBackground(Picture&& picture, const Scene& scene, const MapRows& map, Size size,
                     float strength) {
  map.expectShapeOf(picture.size());
  const Map small = map.resized(scene.size());
  const grid::Grid<1> blurred = blurPlate(scene, small, strength);
  grid::Interpolator<1> plate(blurred, size);
  Photo photo = takePhoto(std::move(picture), size);
  const RowSink blend = [&](int y, std::span<const float> saliency) {
    blendRow(photo.row(y), saliency, plate, y);
  };
  if (map.size().area() < size.area()) {
    // It reads each row of the photo before that row is blended.
    enlargeAlongEdges(small, scene, photo, size, blend);
  } else {
    resizeRows([&](int y) { return map.row(y).data(); }, map.size(), size, blend);
  }
  return photo;
}

}  // namespace rgbd
