#include "methods/s_cnn/sequences.h"

#include <cmath>
#include <numeric>

#include "base/simd.h"
#include "methods/common/patches.h"

namespace rgbd::s_cnn {
namespace {

constexpr float kCompactness = 20;
constexpr float kPlaceSigma = 0.4f;
constexpr float kColorSigma = 15;
/// These bring both sequences to values of about 1.
constexpr float kColorUnit = 0.05f;
constexpr float kPlaceUnit = 5;

/// A counting sort, since every region needs its own order and near ties do not matter.
std::vector<int> closestFirst(const Regions& regions, int region) {
  constexpr int kStepsInSide = 360;
  constexpr int kStepsInDiagonal = 512;
  std::vector<int> steps(regions.count());
  std::array<int, kStepsInDiagonal + 1> starts{};
  for (int j = 0; j < regions.count(); ++j) {
    steps[j] = static_cast<int>(kStepsInSide * placeDistance(regions, region, j));
    ++starts[steps[j] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> order(regions.count());
  for (int j = 0; j < regions.count(); ++j) order[starts[steps[j]]++] = j;
  return order;
}

}  // namespace

int foldedPlace(int element) {
  const auto everyOtherBit = [](int bits) {
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4);
  };
  const int pixel = everyOtherBit(element >> 3) * kUniqueness.width + everyOtherBit(element >> 2);
  return 4 * pixel + element % 4;
}

Regions cutAtScale(const Scene& scene, int count) {
  return makePatches(scene, count, kCompactness);
}

void writeSequences(const Regions& regions, int region, std::span<float> uniqueness,
                    std::span<float> distribution) {
  using simd::Floats;
  const std::vector<int> order = closestFirst(regions, region);
  const float meanArea =
      std::reduce(regions.area.begin(), regions.area.end()) / static_cast<float>(regions.count());

  for (int first = 0; first < kLength; first += simd::kLanes) {
    const auto valuesOf = [&](const std::vector<float>& all) {
      const auto at = [&](int lane) { return all[order[(first + lane) * order.size() / kLength]]; };
      return Floats{at(0), at(1), at(2), at(3)};
    };
    const auto distanceIn = [&](const std::vector<float>& all) {
      return simd::abs(valuesOf(all) - all[region]);
    };
    const Floats l = distanceIn(regions.l), a = distanceIn(regions.a), b = distanceIn(regions.b);
    const Floats x = distanceIn(regions.x), y = distanceIn(regions.y);
    const Floats area = valuesOf(regions.area) / meanArea;
    const Floats closeness =
        area * kColorUnit * simd::exp((x * x + y * y) * (-0.5f / (kPlaceSigma * kPlaceSigma)));
    const Floats likeness =
        area * kPlaceUnit *
        simd::exp((l * l + a * a + b * b) * (-0.5f / (kColorSigma * kColorSigma)));

    float* colors = &uniqueness[size_t{3} * foldedPlace(first)];
    float* places = &distribution[size_t{2} * foldedPlace(first)];
    for (int lane = 0; lane < simd::kLanes; ++lane) {
      for (const Floats channel : {l, a, b}) *colors++ = closeness[lane] * channel[lane];
      for (const Floats axis : {x, y}) *places++ = likeness[lane] * axis[lane];
    }
  }
}

}  // namespace rgbd::s_cnn
