#include "depth/colormap.h"

#include <array>
#include <cmath>

#include "base/sampling.h"
#include "base/simd.h"

namespace rgbd {
namespace {

using simd::Floats;

constexpr int kLevels = 256;
constexpr int kGridSide = 32;
/// How far from its map JPEG moves a colour, except at sharp edges.
constexpr float kOffMap = 12;

/// Luma and two colour differences. The latter count half, because JPEG keeps them less well.
using Color = std::array<float, 3>;

Color toColor(float r, float g, float b) {
  const float luma = 0.299f * r + 0.587f * g + 0.114f * b;
  return {luma, 0.282f * (b - luma), 0.357f * (r - luma)};
}

struct Match {
  int level;
  float distance;
};

/// All the colours of a map, laid out to be searched four at a time.
class Palette {
 public:
  explicit Palette(const Coloring& coloring) {
    const std::span<const uint32_t> stops = coloring.stops;
    for (int level = 0; level < kLevels; ++level) {
      const float position = static_cast<float>(level * (stops.size() - 1)) / (kLevels - 1);
      const size_t stop = std::min(static_cast<size_t>(position), stops.size() - 2);
      const auto channel = [&](int shift) {
        const auto from = static_cast<float>(stops[stop] >> shift & 255);
        const auto to = static_cast<float>(stops[stop + 1] >> shift & 255);
        return from + (to - from) * (position - static_cast<float>(stop));
      };
      const Color color = toColor(channel(16), channel(8), channel(0));
      for (int axis = 0; axis < 3; ++axis) axes_[axis][level] = color[axis];
    }
  }

  Match match(Rgba pixel) const {
    const Color color = toColor(pixel.r, pixel.g, pixel.b);
    // Positive floats sort as their bits do, which leaves the lowest eight free for the level.
    simd::Ints best = simd::Ints{} + INT32_MAX;
    for (int level = 0; level < kLevels; level += simd::kLanes) {
      Floats squared{};
      for (int axis = 0; axis < 3; ++axis) {
        const Floats difference = simd::load(&axes_[axis][level]) - color[axis];
        squared += difference * difference;
      }
      const simd::Ints keys =
          (std::bit_cast<simd::Ints>(squared) & ~255) | (simd::Ints{0, 1, 2, 3} + level);
      best = keys < best ? keys : best;
    }
    const int key = std::min({best[0], best[1], best[2], best[3]});
    return {key & 255, std::sqrt(std::bit_cast<float>(key))};
  }

 private:
  std::array<std::array<float, kLevels>, 3> axes_;
};

const Palette& paletteOf(const Coloring& coloring) {
  static const std::vector<Palette> palettes(colorMaps().begin(), colorMaps().end());
  return palettes[&coloring - colorMaps().data()];
}

/// How far the pixel is from black or white, which tools paint holes with.
float distanceToBlank(Rgba pixel) {
  const auto [luma, blue, red] = toColor(pixel.r, pixel.g, pixel.b);
  const float shade = std::min(luma, 255 - luma);
  return std::sqrt(shade * shade + blue * blue + red * red);
}

bool isBlank(Rgba pixel) { return pixel.a == 0 || distanceToBlank(pixel) < kOffMap / 2; }

/// The mean distance of the colours from the map, or infinity if they do not follow it.
float misfit(std::span<const Rgba> colors, const Palette& palette) {
  constexpr float kLargestMean = 5;
  const auto count = static_cast<float>(colors.size());
  float total = 0;
  float strays = 0;
  for (const Rgba color : colors) {
    const float distance = palette.match(color).distance;
    total += std::min(distance, kOffMap);
    if (distance > kOffMap && ++strays > count / 5) return INFINITY;
  }
  return total <= kLargestMean * count ? total / count : INFINITY;
}

/// Whether the picture paints holes, in a black or white that the map does not have.
bool hasBlankHoles(const Photo& picture, const Palette& palette) {
  const Photo grid = sampleGrid(picture, 2 * kGridSide);
  return std::ranges::any_of(grid, [&](Rgba pixel) {
    return distanceToBlank(pixel) < 2 && palette.match(pixel).distance > kOffMap;
  });
}

/// Whether the colours are the map's own, untouched by lossy compression.
bool isExact(const Photo& picture, const Palette& palette) {
  const Photo grid = sampleGrid(picture, kGridSide);
  return std::ranges::all_of(
      grid, [&](Rgba pixel) { return isBlank(pixel) || palette.match(pixel).distance < 2.5f; });
}

}  // namespace

const Coloring* findColorMap(const Photo& sample) {
  std::vector<Rgba> colors;
  std::ranges::remove_copy_if(sample, std::back_inserter(colors), isBlank);
  const Coloring* best = nullptr;
  float leastMisfit = INFINITY;
  for (const Coloring& coloring : colorMaps()) {
    const float distance = misfit(colors, paletteOf(coloring));
    if (distance < leastMisfit) best = &coloring;
    leastMisfit = std::min(leastMisfit, distance);
  }
  return best;
}

Map invertColoring(const Photo& picture, const Coloring& coloring) {
  const Palette& palette = paletteOf(coloring);
  const bool exact = isExact(picture, palette);
  const bool blurredHoles = !exact && hasBlankHoles(picture, palette);
  const auto positionOf = [&](Rgba pixel) {
    const auto [level, distance] = palette.match(pixel);
    const float blank = distanceToBlank(pixel);
    // The rim of a blurred hole is a blend that belongs to neither side.
    const bool isHole =
        blurredHoles ? blank < distance || distance > kOffMap : exact && blank < 0.1f;
    return pixel.a == 0 || isHole ? NAN : static_cast<float>(level) / (kLevels - 1);
  };

  // A picture has far fewer colours than pixels. Every slot starts as transparent black.
  constexpr int kSlotBits = 16;
  struct Slot {
    uint32_t color = 0;
    float position = NAN;
  };
  std::vector<Slot> slots(1 << kSlotBits);
  Map positions(picture.size());
  std::ranges::transform(picture, positions.begin(), [&](Rgba pixel) {
    const auto color = std::bit_cast<uint32_t>(pixel);
    // Fibonacci hashing: the top bits of the product depend on all of the colour.
    Slot& slot = slots[color * 0x9E3779B9 >> (32 - kSlotBits)];
    if (slot.color != color) slot = {color, positionOf(pixel)};
    return slot.position;
  });
  return positions;
}

}  // namespace rgbd
