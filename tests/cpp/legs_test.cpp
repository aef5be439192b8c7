#include "methods/legs/features.h"
#include "support.h"

namespace rgbd::test {
namespace {

using namespace legs;

/// Four upright stripes of 25×40 pixels, of which the second is white and the others black.
class Stripes : public testing::Test {
 protected:
  static constexpr Size kSize{100, 40};
  const Scene scene{
      draw(kSize,
           [](int x, int) { return x / 25 == 1 ? Rgba{255, 255, 255, 255} : Rgba{0, 0, 0, 255}; }),
      Nearness{}};
  const Proposals proposals{
      describeRegions(scene, draw(kSize, [](int x, int) { return x / 25; }), 4),
      {{1}, {0, 2}, {1, 3}, {2}},
      {{1}, {1, 2}}};
  const std::vector<float> local{0.1f, 0.8f, 0.5f, 0.2f};
};

TEST_F(Stripes, FeaturesMatchACaseWorkedByHand) {
  const std::vector<float> refined{0, 1, 0, 0};
  const Features pair = describeCandidates(scene, proposals, local, refined)[1];

  // Half white. Against black, χ² is (0.25 / 0.5 + 0.25 / 1.5) / 2, and against the top, which is
  // a quarter white, (0.0625 / 0.75 + 0.0625 / 1.25) / 2.
  for (const float black :
       {pair.color.left, pair.color.right, pair.color.surround, pair.color.rest}) {
    EXPECT_NEAR(black, 1.0 / 3, 1e-5);
  }
  EXPECT_NEAR(pair.color.top, 1.0 / 15, 1e-5);
  EXPECT_NEAR(pair.color.bottom, 1.0 / 15, 1e-5);
  // White is 100 from black, which is 4 in the features' unit. One of the two edges has that.
  EXPECT_NEAR(pair.colorDeviation[0], 2, 0.01);
  EXPECT_NEAR(pair.meanEdge, 2, 0.01);
  EXPECT_EQ(pair.weakEdge, 0);

  EXPECT_NEAR(pair.geometry.size, std::sqrt(0.5), 1e-5);
  EXPECT_NEAR(pair.geometry.x, 0.5, 1e-5);
  EXPECT_NEAR(pair.geometry.deviationX, 0.125, 1e-4);
  EXPECT_NEAR(pair.geometry.left, 0.375, 1e-5);
  EXPECT_NEAR(pair.geometry.right, 0.625, 1e-5);
  EXPECT_EQ(pair.geometry.border, 0.5);

  // It holds 1.3 of the map's 1.6, in two stripes.
  EXPECT_NEAR(pair.local.agreement.precision, 1.3 / 2, 1e-5);
  EXPECT_NEAR(pair.local.agreement.coverage, 1.3 / 1.6, 1e-5);
  EXPECT_NEAR(pair.local.agreement.overlap, 1.3 / 2.3, 1e-5);
  EXPECT_NEAR(pair.local.surround, 0.15, 1e-5);
  EXPECT_NEAR(pair.refined.agreement.overlap, 0.5, 1e-5);
}

TEST_F(Stripes, RefinementWeighsCandidatesByPrecisionAndCoverage) {
  const double alone = 1.4 * 0.8 * 0.5 / (0.4 * 0.8 + 0.5);
  const double both = 1.4 * 0.65 * 0.8125 / (0.4 * 0.65 + 0.8125);
  const std::vector<float> refined = refine(proposals, local);
  EXPECT_EQ(refined[0], 0);
  EXPECT_NEAR(refined[1], 1, 1e-5);
  EXPECT_NEAR(refined[2], both / (alone + both), 1e-5);
}

TEST_F(Stripes, OnlyTheBestCandidatesAreSummed) {
  const std::vector<float> sum = sumBest(proposals, std::array{0.3f, 0.2f}, 1);
  EXPECT_NEAR(sum[1], 1, 1e-5);
  EXPECT_EQ(sum[2], 0);
}

TEST(Proposals, HoldAnObjectOfTwoColoursAndOneOnTheBorder) {
  constexpr Size kSize{160, 120};
  const auto isInCorner = [](int x, int y) { return x < 30 && y < 40; };
  const Scene scene(draw(kSize,
                         [&](int x, int y) {
                           if (isInCorner(x, y)) return Rgba{20, 40, 200, 255};
                           if (!isInDisc(kSize, x, y)) return Rgba{120, 130, 125, 255};
                           return x < 80 ? Rgba{220, 50, 40, 255} : Rgba{230, 110, 30, 255};
                         }),
                    Nearness{});
  const Proposals proposals = proposeObjects(scene);
  const auto bestOverlap = [&](auto isIn) {
    const Map mask = draw(kSize, [&](int x, int y) { return isIn(x, y) ? 1.0f : 0.0f; });
    const auto agreements = measureAgreement(proposals, averageByRegion(proposals.patches, mask));
    return std::ranges::max(agreements, {}, &Agreement::overlap).overlap;
  };
  EXPECT_GT(bestOverlap([&](int x, int y) { return isInDisc(kSize, x, y); }), 0.97);
  EXPECT_GT(bestOverlap(isInCorner), 0.97);
}

}  // namespace
}  // namespace rgbd::test
