#include "methods/deep_fusion/features.h"

#include "base/simd.h"

namespace rgbd::deep_fusion {
namespace {

using simd::Floats;
using simd::load;
using simd::splat;
using simd::store;

constexpr float kGlobalSigma = 0.45f;
constexpr float kColorSigma = 20;
/// Brings Lab distances to about the range of depth's.
constexpr float kColorUnit = 0.01f;

std::array<int, kBorderRegions> chooseBorderRegions() {
  std::array<int, kBorderRegions> border{};
  std::vector<int> secondRing;
  size_t count = 0;
  for (int region = 0; region < kRegions; ++region) {
    const int x = region % kSide;
    const int y = region / kSide;
    const int ring = std::min({x, y, kSide - 1 - x, kSide - 1 - y});
    if (ring == 0) border[count++] = region;
    if (ring == 1) secondRing.push_back(region);
  }
  const size_t extra = kBorderRegions - count;
  for (size_t i = 0; i < extra; ++i) {
    border[count + i] = secondRing[i * (secondRing.size() - 1) / (extra - 1)];
  }
  return border;
}

}  // namespace

const std::array<int, kBorderRegions>& borderRegions() {
  static const std::array<int, kBorderRegions> border = chooseBorderRegions();
  return border;
}

void writeFeatures(const Regions& regions, int region, std::span<float, kFeatureSize> planes) {
  const auto plane = [out = planes.data()](Plane which) { return out + size_t{which} * kRegions; };
  const float* const xs = regions.x.data();
  const float* const ys = regions.y.data();
  const float* const areas = regions.area.data();
  const auto differenceFrom = [region](const std::vector<float>& means) {
    return [all = means.data(), own = splat(means[region])](int j) { return load(all + j) - own; };
  };

  // Equation 6. The colour distances wait in the plane that they end up in.
  Floats totalArea{};
  Floats totalSimilarity{};
  Floats totalX{};
  Floats totalY{};
  const auto dl = differenceFrom(regions.l);
  const auto da = differenceFrom(regions.a);
  const auto db = differenceFrom(regions.b);
  for (int j = 0; j < kRegions; j += simd::kLanes) {
    const Floats squared = dl(j) * dl(j) + da(j) * da(j) + db(j) * db(j);
    const Floats area = load(areas + j);
    const Floats likeness = simd::exp(squared * splat(-0.5f / (kColorSigma * kColorSigma)));
    const Floats similarity = area > 0.0f ? likeness : Floats{};
    store(plane(GlobalColor) + j, simd::sqrt(squared) * splat(kColorUnit));
    store(plane(Compactness) + j, similarity);
    totalArea += area;
    totalSimilarity += similarity;
    totalX += similarity * load(xs + j);
    totalY += similarity * load(ys + j);
  }
  const float weight = std::max(simd::sum(totalSimilarity), 1e-9f);
  const Floats meanX = splat(simd::sum(totalX) / weight);
  const Floats meanY = splat(simd::sum(totalY) / weight);
  for (int j = 0; j < kRegions; j += simd::kLanes) {
    const Floats x = load(xs + j) - meanX;
    const Floats y = load(ys + j) - meanY;
    store(plane(Compactness) + j, load(plane(Compactness) + j) * simd::sqrt(x * x + y * y));
  }

  // Equations 2 to 5. The local σ, 0.15, is a third of the global one, so its weight is the
  // ninth power of the other's: three products in place of a second exponential.
  const Floats areaUnit = splat(kRegions / simd::sum(totalArea));
  const auto dx = differenceFrom(regions.x);
  const auto dy = differenceFrom(regions.y);
  const auto dNearness = differenceFrom(regions.nearness);
  for (int j = 0; j < kRegions; j += simd::kLanes) {
    const Floats global =
        simd::exp((dx(j) * dx(j) + dy(j) * dy(j)) * splat(-0.5f / (kGlobalSigma * kGlobalSigma)));
    const Floats squared = global * global;
    const Floats localOverGlobal = (squared * squared) * (squared * squared);
    const Floats influence = load(areas + j) * areaUnit * global;
    const Floats color = influence * load(plane(GlobalColor) + j);
    const Floats depth = influence * simd::abs(dNearness(j));
    store(plane(LocalColor) + j, color * localOverGlobal);
    store(plane(GlobalColor) + j, color);
    store(plane(LocalDepth) + j, depth * localOverGlobal);
    store(plane(GlobalDepth) + j, depth);
  }

  std::fill_n(plane(Border), kRegions, 0);
  const auto& border = borderRegions();
  for (int k = 0; k < kBorderRegions; ++k) {
    plane(Border)[k] = plane(GlobalColor)[border[k]];
    plane(Border)[kRegions / 2 + k] = plane(GlobalDepth)[border[k]];
  }
}

}  // namespace rgbd::deep_fusion
