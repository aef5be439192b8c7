#include <Eigen/LU>

#include "regions/graph.h"
#include "regions/propagation.h"
#include "regions/slic.h"
#include "support.h"

namespace rgbd::test {
namespace {

int countPieces(const Labels& labels) {
  Image<bool> seen(labels.size(), false);
  const std::function<void(int, int, int)> flood = [&](int x, int y, int label) {
    if (x < 0 || y < 0 || x == labels.width() || y == labels.height()) return;
    if (seen(x, y) || labels(x, y) != label) return;
    seen(x, y) = true;
    for (const int step : {-1, 1}) {
      flood(x + step, y, label);
      flood(x, y + step, label);
    }
  };
  int pieces = 0;
  for (int y = 0; y < labels.height(); ++y) {
    for (int x = 0; x < labels.width(); ++x) {
      pieces += seen(x, y) ? 0 : 1;
      flood(x, y, labels(x, y));
    }
  }
  return pieces;
}

TEST(Slic, Gives1024ConnectedRegionsEvenOnNoise) {
  for (const Size size : {Size{97, 64}, Size{64, 211}}) {
    const Regions regions = slic(Scene(noisePhoto(size, 3), Nearness{}), kFineRegions);
    ASSERT_EQ(regions.count(), 1024);
    EXPECT_EQ(countPieces(regions.labels), 1024 - std::ranges::count(regions.area, 0));
  }
}

TEST(Slic, FollowsEdgesAndKeepsTheGridsOrder) {
  const Scene scene = discScene({320, 240});
  const Regions regions = slic(scene, kFineRegions);
  EXPECT_LT(std::ranges::count(regions.area, 0), 32);
  for (int i = 0; i < 1024; ++i) {
    if (regions.area[i] == 0) continue;
    EXPECT_TRUE(regions.nearness[i] == 0 || regions.nearness[i] == 1) << i;
    const auto [row, column] = std::div(i, 32);
    EXPECT_NEAR(regions.x[i] * 32, column + 0.5, 1.5);
    EXPECT_NEAR(regions.y[i] * 32, row + 0.5, 1.5);
  }
}

TEST(Graph, LinksSidesAndThenSecondNeighbours) {
  const int32_t labels[] = {0, 1, 2, 3,  //
                            0, 1, 4, 3};
  const Scene scene(noisePhoto({4, 2}, 1), Nearness{});
  const Graph sides = adjacentRegions(describeRegions(scene, Labels::copyOf({4, 2}, labels), 5));
  EXPECT_EQ(sides, (Graph{{1}, {0, 2, 4}, {1, 3, 4}, {2, 4}, {1, 2, 3}}));
  EXPECT_EQ(twoRings(sides),
            (Graph{{1, 2, 4}, {0, 2, 3, 4}, {0, 1, 3, 4}, {1, 2, 4}, {0, 1, 2, 3}}));
}

Regions regionsOfAreas(std::vector<float> areas) { return {.area = std::move(areas)}; }

/// Otsu parts the scores between 0.3 and 0.7. Each part's threshold is the middle of its gap.
TEST(Seeds, LieOutsideOtsusThresholdsOfBothClasses) {
  const std::vector scores{0.f, 0.f, 0.3f, 0.3f, 0.7f, 0.7f, 1.f, 1.f};
  EXPECT_NEAR(seedBand(scores).low, 0.15, 1e-6);
  EXPECT_NEAR(seedBand(scores).high, 0.85, 1e-6);

  const auto seeds = chooseSeeds(regionsOfAreas({1, 1, 1, 1, 1, 1, 1, 0}), scores);
  const std::vector labels{-1, -1, 0, 0, 0, 0, 1, 0};
  for (size_t i = 0; i < labels.size(); ++i) EXPECT_EQ(seeds[i].label(), labels[i]);
  EXPECT_NEAR(seeds[2].salient, 0.1 * 0.15 / 0.7, 1e-6);
  EXPECT_NEAR(seeds[2].background, 0.1 * 0.55 / 0.7, 1e-6);
  EXPECT_EQ(seeds[7].salient + seeds[7].background, 0);
}

TEST(Seeds, CoverAMapOfTwoLevelsOrOne) {
  const Regions regions = regionsOfAreas({1, 1});
  const auto split = chooseSeeds(regions, std::vector{0.2f, 0.6f});
  EXPECT_EQ(split[0].label(), -1);
  EXPECT_EQ(split[1].label(), 1);
  EXPECT_EQ(chooseSeeds(regions, std::vector{0.6f, 0.6f})[0].label(), -1);
}

TEST(Propagation, ClipsTheEndsOfTheSharesRange) {
  const Band band = shareBand(regionsOfAreas({1, 0, 1, 1}), std::vector{0.25f, 0.f, 0.5f, 0.75f});
  EXPECT_NEAR(band.low, 0.35, 1e-6);
  EXPECT_NEAR(band.high, 0.65, 1e-6);
}

/// Equations 7 and 10 as the paper writes them, solved by elimination.
TEST(Propagation, MatchesADenseSolve) {
  const Size size{48, 40};
  const Photo colors = draw(size, [](int x, int y) {
    return Rgba{static_cast<uint8_t>(x * 4), static_cast<uint8_t>(y < 20 ? 40 : 200), 90, 255};
  });
  const Map nearness = draw(size, [](int, int y) { return static_cast<float>(y) / 150; });
  const Regions regions = slic(Scene(colors.clone(), {nearness.clone()}), {{8, 6}});
  const int count = regions.count();
  const PropagationSettings settings{0.97, 6, 0.07};

  std::mt19937 random(4);
  std::vector<Seed> seeds(count);
  Eigen::MatrixXd a = Eigen::MatrixXd::Zero(count, count);
  Eigen::MatrixXd y = Eigen::MatrixXd::Zero(count, 2);
  const Graph graph = twoRings(adjacentRegions(regions));
  for (int i = 0; i < count; ++i) {
    seeds[i] = std::array{Seed{1, 0}, Seed{0, 1}, Seed{0.03f, 0.07f}, Seed{}}[random() % 4];
    y.row(i) << seeds[i].salient, seeds[i].background;
    for (const int j : graph[i]) {
      const double color = std::hypot(regions.l[i] - regions.l[j], regions.a[i] - regions.a[j],
                                      regions.b[i] - regions.b[j]);
      const double depth = regions.nearness[i] - regions.nearness[j];
      a(i, j) = std::exp(-color * color / (2 * 36)) * std::exp(-depth * depth / (2 * 0.0049));
    }
  }
  const Eigen::VectorXd scale = a.rowwise().sum().cwiseSqrt().cwiseInverse();
  const Eigen::MatrixXd s = scale.asDiagonal() * a * scale.asDiagonal();
  const Eigen::MatrixXd f = (Eigen::MatrixXd::Identity(count, count) - 0.97 * s).lu().solve(y);

  double lastResidual = 1;
  const auto shares =
      propagate(regions, seeds, settings, [&](auto, double residual) { lastResidual = residual; });
  for (int i = 0; i < count; ++i) EXPECT_NEAR(shares[i], f(i, 0) / f.row(i).sum(), 1e-4);
  EXPECT_LT(lastResidual, 1e-4);
}

TEST(Propagation, FillsAGapAndRemovesASpeck) {
  const Scene scene = discScene();
  Map map = scene.nearness().clone();
  for (int i = 0; i < 64; ++i) {
    map(60 + i % 8, 44 + i / 8) = 0;
    map(8 + i % 8, 8 + i / 8) = 1;
  }
  const Map refined = propagate(slic(scene, kFineRegions), map);
  EXPECT_GT(refined(64, 48), 0.8);
  EXPECT_LT(refined(12, 12), 0.2);
}

TEST(Propagation, KeepsADoubtfulObjectThatNoSeedReaches) {
  const Size size{128, 96};
  const Map map = draw(size, [](int x, int y) {
    if (y < 24 || y >= 72 || x % 64 < 12 || x % 64 >= 52) return 0.f;
    return x < 64 ? 1.f : 0.8f;
  });
  const Photo colors = draw(size, [&](int x, int y) {
    return map(x, y) > 0 ? Rgba{230, 120, 30, 255} : Rgba{60, 90, 140, 255};
  });
  const Regions regions = slic(Scene(colors.clone(), {map.clone()}), kFineRegions);
  ASSERT_LT(0.8, seedBand(averageByRegion(regions, map)).high);
  EXPECT_GT(propagate(regions, map)(96, 48), 0.9);
}

TEST(Propagation, KeepsAWeakMapWeak) {
  const Scene scene = discScene();
  Map map = scene.nearness().clone();
  for (float& value : map) value *= 0.1f;
  EXPECT_NEAR(std::ranges::max(propagate(slic(scene, kFineRegions), map)), 0.1, 1e-4);
}

}  // namespace
}  // namespace rgbd::test
