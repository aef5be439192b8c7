#include "matting/blocks.h"

#include <utility>

#include "base/color.h"

namespace rgbd::matting {
namespace {

using simd::Floats;
using simd::Ints;

/// A block's two columns or rows, and where its centre lies on the sides' grid.
struct Pair {
  int first, second;
  grid::Between cells;

  Pair(int start, int pixels, int cellCount)
      : first(std::clamp(start, 0, pixels - 1)),
        second(std::clamp(start + 1, 0, pixels - 1)),
        cells(2 * start + 1, 2 * pixels, cellCount) {}
};

Ints gatherColors(const Rgba* upper, const Rgba* lower, const Pair& across, uint8_t backdrop) {
  const auto word = [](const Rgba& pixel) { return simd::load<int32_t>(&pixel); };
  return seenAgainst(backdrop, Ints{word(upper[across.first]), word(upper[across.second]),
                                    word(lower[across.first]), word(lower[across.second])});
}

void describeColors(Ints pixels, const grid::Cell<2>& sides, Floats* features) {
  // In squared levels. Sides that differ by less tell little about how a pixel is mixed.
  constexpr float kFaintContrast = 14 * 14;
  const Floats scale = simd::splat(3.0f / 255);
  const Floats back = sides[kBack];
  const Floats contrast = sides[kFront] - back;
  const float squared = simd::sum(contrast * contrast);
  auto [red, green, blue] = channelsOf(pixels);
  red -= back[0];
  green -= back[1];
  blue -= back[2];
  const Floats along =
      2.0f * (red * contrast[0] + green * contrast[1] + blue * contrast[2]) - squared;
  features[kRed] = red * scale;
  features[kGreen] = green * scale;
  features[kBlue] = blue * scale;
  features[kMixture] = simd::clamp(along * (1 / (squared + kFaintContrast)), -2, 2);
  features[kForeignness] =
      simd::sqrt(simd::max(red * red + green * green + blue * blue - along, Floats{})) * scale;
}

Floats sideInDepth(const Level& level, const Sides& sides, const Pair& across, const Pair& down) {
  constexpr float kFaintStep = 0.03f;
  const Map& map = level.nearness;
  const Floats nearness{map(across.first, down.first), map(across.second, down.first),
                        map(across.first, down.second), map(across.second, down.second)};
  const auto [front, back] = grid::sample(sides.nearness, across.cells, down.cells);
  const float step = front[0] - back[0];
  const float slope = step / (step * step + kFaintStep * kFaintStep);
  return simd::clamp((2.0f * nearness - front[0] - back[0]) * slope, -1, 1) * level.trust;
}

/// The part of `alpha` that the window shows, at the level's scale, from −1 to 1.
Map enlargePart(const Alpha& alpha, Size level, Window window) {
  const std::vector columns =
      grid::betweenEach(window.left, window.side, level.width, alpha.width());

  Map recent({window.side, 2});
  std::array<int, 2> held{-1, -1};
  const auto widened = [&](int y) {
    float* row = recent.row(y % 2);
    if (std::exchange(held[y % 2], y) == y) return row;
    std::ranges::transform(columns, row, [from = alpha.row(y)](const grid::Between& across) {
      const float first = from[across.first];
      return (first + (static_cast<float>(from[across.second]) - first) * across.share) *
                 (2.0f / 255) -
             1;
    });
    return row;
  };
  Map part({window.side, window.side});
  for (int y = 0; y < window.side; ++y) {
    const grid::Between down(window.top + y, level.height, alpha.height());
    const float* above = widened(down.first);
    const float* below = widened(down.second);
    float* row = part.row(y);
    for (int x = 0; x < window.side; ++x) row[x] = above[x] + (below[x] - above[x]) * down.share;
  }
  return part;
}

}  // namespace

void writeFeatures(const Level& level, const Evidence& evidence, Window window,
                   std::span<float> features) {
  const grid::Grid<2>& colors = evidence.sides.colors;
  const bool hasDepth = level.hasDepth() && !evidence.sides.nearness.empty();
  const Map rough = enlargePart(evidence.alpha, level.size(), window);
  std::vector<Pair> columns;
  columns.reserve(window.side / 2);
  for (int x = 0; x < window.side; x += 2)
    columns.emplace_back(window.left + x, level.size().width, colors.width());

  const int firstCell = columns.front().cells.first;
  std::vector<grid::Cell<2>> sides(columns.back().cells.second + 1 - firstCell);

  float* next = features.data();
  for (int y = 0; y < window.side; y += 2) {
    const Pair down(window.top + y, level.size().height, colors.height());
    const float* upper = rough.row(y);
    const float* lower = rough.row(y + 1);
    const Rgba* upperColors = level.color.row(down.first);
    const Rgba* lowerColors = level.color.row(down.second);
    for (int x = firstCell; x <= columns.back().cells.second; ++x)
      sides[x - firstCell] =
          grid::mix(colors(x, down.cells.first), colors(x, down.cells.second), down.cells.share);
    for (const Pair& across : columns) {
      const Ints pixels = gatherColors(upperColors, lowerColors, across, level.backdrop);
      Floats block[kFeatures];
      block[kRough] = Floats{upper[0], upper[1], lower[0], lower[1]};
      const auto [left, right, share] = across.cells;
      describeColors(pixels, grid::mix(sides[left - firstCell], sides[right - firstCell], share),
                     block);
      block[kPaletteSide] = evidence.palette.sideOf(pixels);
      block[kDepthSide] = hasDepth ? sideInDepth(level, evidence.sides, across, down) : Floats{};
      for (int i = 0; i < kFeatures; ++i, next += simd::kLanes) simd::store(next, block[i]);
      upper += 2;
      lower += 2;
    }
  }
}

void readAlpha(std::span<const float> features, std::span<const float> answer, Alpha& alpha) {
  // So much is taken off each end, since a trace of alpha would show as haze.
  constexpr float kTrace = 0.02f;
  const float* block = features.data();
  const float* weights = answer.data();
  for (int y = 0; y < alpha.height(); y += 2) {
    uint8_t* upper = alpha.row(y);
    uint8_t* lower = alpha.row(y + 1);
    for (int x = 0; x < alpha.width(); x += 2) {
      Floats sum = simd::splat(0.5f) * simd::load(block) + simd::load(weights + kFeatures);
      for (int i = 0; i < kFeatures; ++i, block += simd::kLanes)
        sum = simd::multiplyAdd(simd::load(block), simd::splat(weights[i]), sum);
      weights += kOutputChannels;
      const Floats levels =
          simd::clamp(sum * simd::splat(255 / (1 - 2 * kTrace)) + simd::splat(127.5f), 0, 255);
      const auto lanes = std::bit_cast<std::array<uint8_t, simd::kLanes>>(toPixel(levels));
      std::memcpy(upper + x, lanes.data(), 2);
      std::memcpy(lower + x, lanes.data() + 2, 2);
    }
  }
}

}  // namespace rgbd::matting
