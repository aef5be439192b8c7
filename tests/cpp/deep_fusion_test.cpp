#include <set>

#include "methods/deep_fusion/features.h"
#include "pipeline/detect.h"
#include "support.h"

namespace rgbd::test {
namespace {

using namespace deep_fusion;

/// Two regions hold all the pixels, and are 0.3 apart in place, 20 in colour and 0.5 in depth.
TEST(Features, MatchACaseWorkedByHand) {
  const std::vector<float> zeros(kRegions);
  Regions regions{{}, zeros, zeros, zeros, zeros, zeros, zeros, zeros};
  const int own = 500;
  const int other = 2;
  regions.area[own] = 300;
  regions.area[other] = 100;
  regions.x[own] = 0.18f;
  regions.y[own] = 0.24f;
  regions.l[other] = 12;
  regions.b[other] = 16;
  regions.nearness[own] = 0.5;

  std::array<float, kFeatureSize> planes{};
  writeFeatures(regions, own, planes);
  const auto at = [&](Plane plane, int j) { return planes[plane * kRegions + j]; };

  // t = 1024 / 4 = 256. φL = exp(−0.09 / 0.045) = 0.135335. φG = exp(−0.09 / 0.405) = 0.800737.
  EXPECT_NEAR(at(LocalColor, other), 256 * 0.135335 * 0.2, 1e-3);
  EXPECT_NEAR(at(GlobalColor, other), 256 * 0.800737 * 0.2, 1e-3);
  EXPECT_NEAR(at(LocalDepth, other), 256 * 0.135335 * 0.5, 2e-3);
  EXPECT_NEAR(at(GlobalDepth, other), 256 * 0.800737 * 0.5, 2e-3);
  EXPECT_EQ(at(GlobalColor, own), 0);
  // φ = exp(−400 / 800) = 0.606531, which puts the mean 0.3 · φ / (1 + φ) = 0.113262 from `own`.
  EXPECT_NEAR(at(Compactness, own), 0.113262, 1e-5);
  EXPECT_NEAR(at(Compactness, other), 0.606531 * (0.3 - 0.113262), 1e-5);
  // Region 2 is the third on the border, and the rest of that plane is 0.
  EXPECT_EQ(at(Border, 2), at(GlobalColor, other));
  EXPECT_EQ(at(Border, 512 + 2), at(GlobalDepth, other));
  EXPECT_EQ(std::count(planes.end() - kRegions, planes.end(), 0.0f), kRegions - 2);
}

TEST(Features, Use160DistinctRegionsOfTheTwoOuterRings) {
  const std::set<int> border(borderRegions().begin(), borderRegions().end());
  EXPECT_EQ(border.size(), 160);
  std::array<int, 16> inRing{};
  for (const int k : border) ++inRing[std::min({k % 32, k / 32, 31 - k % 32, 31 - k / 32})];
  EXPECT_EQ(inRing[0], 124);
  EXPECT_EQ(inRing[1], 36);
}

TEST(Networks, FindANearDisc) {
  for (const char* name : {"deep-fusion", "pixel-fusion"}) {
    Network network(readFile(std::string("weights/") + name + ".safetensors"));
    const Map map = detectInScene(findMethod(name), Picture(discScene({320, 240})), {&network});
    EXPECT_GT(map(160, 120), 0.9) << name;
    EXPECT_LT(map(30, 30), 0.1) << name;
  }
}

}  // namespace
}  // namespace rgbd::test
