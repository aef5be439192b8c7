#include <numeric>

#include "methods/common/color_model.h"
#include "methods/common/frame.h"
#include "methods/common/patches.h"
#include "methods/common/priors.h"
#include "methods/lbe/grab_cut.h"
#include "methods/lbe/lbe.h"
#include "methods/mb_plus/levels.h"
#include "pipeline/detect.h"
#include "regions/max_flow.h"
#include "support.h"

namespace rgbd {
namespace {

using test::draw;

constexpr const char* kMethods[] = {"lbe", "acsd", "gp", "lmh", "mb+", "bsca"};
constexpr Rgba kGray{128, 128, 128, 255};

/// One region for each pixel of a grey picture.
Regions pixelsAsPatches(Size size, std::vector<float> nearness) {
  const Scene scene(Photo(size, kGray), {Map::copyOf(size, nearness.data()), 1});
  return describeRegions(scene, draw(size, [&](int x, int y) { return y * size.width + x; }),
                         static_cast<int>(size.area()));
}

mb_plus::Levels noiseLevels(Size size, unsigned seed) {
  std::mt19937 random(seed);
  return draw(size, [&](int, int) { return static_cast<uint8_t>(random()); });
}

/// The levels in the square around a pixel, with the edge repeated, in rising order.
std::vector<uint8_t> square(const mb_plus::Levels& levels, int x, int y, int side) {
  std::vector<uint8_t> values;
  values.reserve(side * side);
  for (int i = 0; i < side * side; ++i) {
    values.push_back(levels(std::clamp(x + i % side - side / 2, 0, levels.width() - 1),
                            std::clamp(y + i / side - side / 2, 0, levels.height() - 1)));
  }
  std::ranges::sort(values);
  return values;
}

TEST(MaxFlow, FindsTheSmallestBestSetAsBruteForceDoes) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int count = 1 + trial % 10;
    MaxFlow graph(count, 0);
    std::vector<std::array<int, 3>> links;
    for (int i = 0; i < count * count; ++i) {
      if (i / count >= i % count || random() % 2 == 0) continue;
      links.push_back({i / count, i % count, static_cast<int>(random() % 6)});
      graph.link(i / count, i % count, static_cast<float>(links.back()[2]));
    }
    // The second and third cuts start from the flow of the one before.
    std::vector<int> gains(count);
    for (int round = 0; round < 3; ++round) {
      for (int node = 0; node < count; ++node) {
        const int change = static_cast<int>(random() % 21) - 10;
        gains[node] += change;
        graph.addGain(node, static_cast<float>(change));
      }
      graph.cut();

      int best = 0;
      int bestWorth = 0;
      for (int set = 1; set < 1 << count; ++set) {
        int worth = 0;
        for (int node = 0; node < count; ++node) worth += (set >> node & 1) * gains[node];
        for (const auto& [one, other, cost] : links)
          worth -= ((set >> one ^ set >> other) & 1) * cost;
        if (worth > bestWorth) std::tie(best, bestWorth) = std::pair(set, worth);
      }
      for (int node = 0; node < count; ++node) {
        ASSERT_EQ(graph.isChosen(node), (best >> node & 1) == 1) << trial;
      }
    }
  }
}

TEST(Enclosure, MeasuresFillAndGapOfAHandWorkedScene) {
  // Around the centre: right and bottom right are far, bottom is half as far, the rest level.
  const Regions patches = pixelsAsPatches({3, 3}, {1, 1, 1, 1, 1, 0, 1, 0.5f, 0});
  EXPECT_EQ(lbe::backgroundSet(patches, 4, -INFINITY).size(), 8);
  EXPECT_EQ(lbe::backgroundSet(patches, 0, -INFINITY).size(), 5);

  const lbe::Enclosure all = lbe::enclose(lbe::backgroundSet(patches, 4, 0));
  EXPECT_FLOAT_EQ(all.fill(), 3 / 32.0f);
  EXPECT_NEAR(all.gapStart, 0.25f, 1e-6);
  EXPECT_NEAR(all.gapWidth, 0.75f, 1e-6);

  const lbe::Enclosure farOnly = lbe::enclose(lbe::backgroundSet(patches, 4, 0.5f));
  EXPECT_FLOAT_EQ(farOnly.fill(), 2 / 32.0f);
  EXPECT_NEAR(farOnly.gapWidth, 0.875f, 1e-6);

  const lbe::Enclosure none = lbe::enclose(lbe::backgroundSet(patches, 4, 1));
  EXPECT_EQ(none.fill(), 0);
  EXPECT_EQ(none.gapWidth, 1);
}

TEST(Enclosure, AveragesOverThresholdsUpToSigma) {
  // σ is 0.411, so the patch that is 0.1 behind counts at three of the ten thresholds.
  const Regions patches = pixelsAsPatches({3, 3}, {1, 1, 1, 0.9f, 1, 0, 1, 1, 0});
  EXPECT_NEAR(lbe::gapSigma(patches), 0.411f, 0.001f);
  const lbe::Distributions result = lbe::measureEnclosure(patches);
  EXPECT_NEAR(result.gap[4], 0.3f * 0.5f + 0.7f * 0.125f, 1e-6);
  // No other patch is within a tenth of the diagonal, so the fill's thresholds are all 0.
  EXPECT_FLOAT_EQ(result.fill[4], 3 / 32.0f);
}

TEST(Enclosure, IsZeroOnFlatDepthAndAtMostHalfOnASlope) {
  const Size size{96, 72};
  const auto measure = [&](auto nearness) {
    return lbe::measureEnclosure(
        lbe::makePatches(Scene(test::noisePhoto(size, 1), {draw(size, nearness), 1})));
  };
  const lbe::Distributions flat = measure([](int, int) { return 0.3f; });
  EXPECT_EQ(std::ranges::max(flat.fill), 0);
  EXPECT_EQ(std::ranges::max(flat.gap), 0);
  const lbe::Distributions slope = measure([](int, int y) { return static_cast<float>(y) / 72; });
  EXPECT_LE(std::ranges::max(slope.fill), 0.5f);
  EXPECT_LE(std::ranges::max(slope.gap), 0.5f);
}

TEST(GrabCut, GrowsASeedToTheObjectsOutline) {
  const Scene scene = test::discScene({64, 48});
  const Map mask = lbe::grabCut(scene.lab(), draw(scene.size(), [](int x, int y) {
                                  if (std::hypot(x - 32, y - 24) < 4) return lbe::Trimap::Object;
                                  return x < 4 ? lbe::Trimap::Background : lbe::Trimap::Open;
                                }));
  EXPECT_TRUE(std::ranges::equal(mask, scene.nearness()));
}

TEST(Priors, FollowTheirFormulas) {
  const std::array nearness{0.1f, 0.2f, 0.4f, 0.8f, 1.0f};
  EXPECT_TRUE(std::ranges::equal(depthPrior(Map::copyOf({5, 1}, nearness.data())),
                                 std::array{0.25f, 0.5f, 1.0f, 1.0f, 1.0f}));
  const Map center = centerPrior({5, 3});
  EXPECT_FLOAT_EQ(center(2, 1), 1);
  EXPECT_FLOAT_EQ(center(0, 0), std::exp(-0.64f - 4.0f / 9));
}

TEST(Priors, BackgroundIsWhatAPathOfLikePatchesJoinsToTheBorder) {
  // One near island in a flat sea, of which 12 patches are on the border and 2 are not.
  const Regions patches = pixelsAsPatches({5, 3}, {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0});
  const std::vector<float> likelihood = backgroundness(patches, adjacentRegions(patches));
  EXPECT_EQ(likelihood[0], 1);
  EXPECT_NEAR(likelihood[8], 1 - std::exp(-12.0f * 12 / 14 / 2), 1e-5);
  EXPECT_EQ(likelihood[6], 0);
}

TEST(ColorModel, MeasuresMahalanobisDistance) {
  // The covariance is [[1, 1, 0], [1, 1, 0], [0, 0, 0]], plus the identity.
  const std::array colors{Color{1, 1, 5, 0}, Color{-1, -1, 5, 0}};
  const ColorGaussian gaussian(colors, 1);
  EXPECT_NEAR(gaussian.squaredDistance(1, 1, 5), 2.0f / 3, 1e-6);
  EXPECT_NEAR(gaussian.squaredDistance(1, -1, 7), 2 + 4, 1e-5);
  EXPECT_NEAR(gaussian.logSpread(), std::log(3.0f) / 2, 1e-6);
}

TEST(ColorModel, MakesNoMoreClustersThanThereAreColors) {
  const std::array colors{Color{9}, Color{0}, Color{0}, Color{9}};
  EXPECT_EQ(clusterColors(colors, 3, 10), (Clusters{{1, 2}, {0, 3}}));
}

TEST(Levels, MedianMatchesSorting) {
  const mb_plus::Levels levels = noiseLevels({21, 7}, 2);
  const auto expected =
      draw(levels.size(), [&](int x, int y) { return square(levels, x, y, 5)[12]; });
  EXPECT_TRUE(std::ranges::equal(mb_plus::median(levels), expected));
}

TEST(Levels, OpeningMatchesRepeatedDilation) {
  for (const int side : {3, 4, 9}) {
    const mb_plus::Levels levels = mb_plus::median(noiseLevels({19, 12}, side));
    auto grown = draw(levels.size(), [&](int x, int y) { return square(levels, x, y, side)[0]; });
    for (int round = 0; round < 40; ++round) {
      grown = draw(levels.size(), [&](int x, int y) {
        return uint8_t{std::min(square(grown, x, y, 3)[8], levels(x, y))};
      });
    }
    EXPECT_TRUE(std::ranges::equal(mb_plus::openByReconstruction(levels, side), grown));
  }
}

TEST(Levels, BarrierDistanceIsTheSpanOfTheBestPath) {
  // A wall of 90 around a court of 30, on a ground of 10.
  const auto rings = [](std::array<uint8_t, 3> values) {
    return draw({5, 5},
                [&](int x, int y) { return values[std::max(std::abs(x - 2), std::abs(y - 2))]; });
  };
  EXPECT_TRUE(
      std::ranges::equal(mb_plus::barrierDistance(rings({30, 90, 10})), rings({80, 80, 0})));
}

TEST(Frame, IsCutOffAndScoresZero) {
  const Size size{100, 80};
  const auto insideArea = [&](int frame) {
    const auto color = [&](int x, int y) {
      return std::min({x, y, 99 - x, 79 - y}) < frame ? Rgba{255, 255, 255, 255} : kGray;
    };
    const Scene scene(draw(size, color), Nearness{});
    const Map map = detectInsideFrame(
        MethodInput(Picture(scene)),
        [](const Scene& inside, const MethodInput&) { return Map(inside.size(), 1); });
    return std::reduce(map.begin(), map.end());
  };
  EXPECT_EQ(insideArea(0), 100 * 80);
  EXPECT_EQ(insideArea(6), (100 - 2 * 8) * (80 - 2 * 8));
}

TEST(Methods, FindADisc) {
  const Scene scene = test::discScene();
  for (const char* name : kMethods) {
    const Map map = detectInScene(findMethod(name), Picture(scene), {});
    std::array<float, 2> totals{};
    std::array<float, 2> areas{};
    for (size_t i = 0; i < map.area(); ++i) {
      totals[scene.nearness()[i] > 0 ? 1 : 0] += map[i];
      ++areas[scene.nearness()[i] > 0 ? 1 : 0];
    }
    EXPECT_GT(totals[1] / areas[1], 0.55f) << name;
    EXPECT_LT(totals[0] / areas[0], 0.05f) << name;
  }
}

TEST(Methods, GiveValidMapsOfDegenerateScenes) {
  for (const Size size : {Size{1, 1}, {1, 40}, {70, 2}, {3, 3}, {24, 20}}) {
    for (const bool isFlat : {false, true}) {
      const Photo noise = test::noisePhoto(size, 3);
      const auto nearness = [&](int x, int y) { return isFlat ? 0.0f : noise(x, y).g / 255.0f; };
      const Scene scene(isFlat ? Photo(size, kGray) : noise.clone(), {draw(size, nearness), 1});
      for (const char* name : kMethods) {
        const Picture picture(scene);
        MethodInput input(picture);
        const Map map = findMethod(name).detect(input);
        EXPECT_EQ(map.size(), size);
        EXPECT_TRUE(std::ranges::all_of(map, [](float value) { return value >= 0 && value <= 1; }))
            << name << " " << size.text() << " " << isFlat;
      }
    }
  }
}

}  // namespace
}  // namespace rgbd
