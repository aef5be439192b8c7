#include "scene/lab.h"

#include <array>

#include "base/color.h"

namespace rgbd {
namespace {

using simd::Floats;

std::array<float, 256> linearLevels() {
  std::array<float, 256> levels{};
  for (int level = 0; level < 256; ++level) levels[level] = toLinear(static_cast<float>(level));
  return levels;
}

/// The cube root, with Lab's straight segment near black.
Floats compress(Floats value) {
  constexpr float kKnee = 216.0f / 24389;
  // A float's bits are nearly its logarithm, so a third of them, with the exponent's bias put back,
  // is within a few percent of the root. A step of Halley's method cubes that error.
  constexpr int kBiasLost = 709921077;
  // The third is rounded in units of 2¹⁰, which keeps it within the reach of `roundToInts`.
  const Floats bits = simd::toFloats(std::bit_cast<simd::Ints>(value));
  Floats root = std::bit_cast<Floats>((simd::roundToInts(bits * (1.0f / 3072)) << 10) + kBiasLost);
  const Floats cube = root * root * root;
  root *= (cube + 2.0f * value) / (2.0f * cube + value + 1e-30f);
  return value > kKnee ? root : value * (841.0f / 108) + 4.0f / 29;
}

}  // namespace

LabImage toLab(const Photo& photo) {
  static const std::array<float, 256> linear = linearLevels();
  LabImage lab{Map(photo.size()), Map(photo.size()), Map(photo.size())};
  const auto convert = [&](size_t first, size_t count) {
    Floats r{};
    Floats g{};
    Floats b{};
    for (size_t lane = 0; lane < count; ++lane) {
      const Rgba pixel = photo[first + lane];
      r[lane] = linear[pixel.r];
      g[lane] = linear[pixel.g];
      b[lane] = linear[pixel.b];
    }
    // sRGB to XYZ, each row divided by the white point.
    const Floats x = compress(0.433953f * r + 0.376219f * g + 0.189828f * b);
    const Floats y = compress(0.212671f * r + 0.715160f * g + 0.072169f * b);
    const Floats z = compress(0.017758f * r + 0.109477f * g + 0.872765f * b);
    const auto put = [&](Map& plane, Floats values) {
      std::memcpy(&plane[first], &values, count * sizeof(float));
    };
    put(lab.l, 116.0f * y - 16.0f);
    put(lab.a, 500.0f * (x - y));
    put(lab.b, 200.0f * (y - z));
  };
  size_t index = 0;
  for (; index + simd::kLanes <= photo.area(); index += simd::kLanes) convert(index, simd::kLanes);
  if (index < photo.area()) convert(index, photo.area() - index);
  return lab;
}

}  // namespace rgbd
