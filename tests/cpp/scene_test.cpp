#include "base/resize.h"
#include "base/simd.h"
#include "base/values.h"
#include "scene/featureless.h"
#include "support.h"

namespace rgbd::test {
namespace {

std::vector<float> valuesOf(const Map& map) { return {map.begin(), map.end()}; }

Map rowOf(std::vector<float> values) {
  return Map::copyOf({static_cast<int>(values.size()), 1}, values.data());
}

TEST(Simd, ExpMatchesTheStandardLibrary) {
  for (int step = -290; step < 800; ++step) {
    const float x = static_cast<float>(step) / 10;
    EXPECT_NEAR(simd::exp(simd::splat(x))[0] / std::exp(x), 1, 1e-5) << x;
  }
}

TEST(Simd, LogMatchesTheStandardLibrary) {
  for (int step = -1600; step < 1600; ++step) {
    const float x = static_cast<float>(step) / 100;
    ASSERT_NEAR(simd::log(simd::splat(std::exp(x)))[0], x, 0.001) << x;
  }
}

TEST(Image, RefusesASizeWhoseBytesWouldWrapRound) {
  EXPECT_THROW(Image<simd::Floats>({1 << 30, 1 << 30}), std::bad_alloc);
  EXPECT_THROW(Map({-2, -2}), std::bad_alloc);
}

TEST(Over, RoundsToTheNearestLevel) {
  for (int alpha = 0; alpha < 256; ++alpha) {
    const Rgba seen = over({0, 77, 255, static_cast<uint8_t>(alpha)}, {255, 200, 3, 255});
    ASSERT_EQ(seen.r, 255 - alpha);
    ASSERT_EQ(seen.g, std::lround(std::lerp(200.0, 77.0, alpha / 255.0)));
    ASSERT_EQ(seen.b, std::lround(std::lerp(3.0, 255.0, alpha / 255.0)));
  }
}

TEST(Otsu, SplitsTwoClustersInTheMiddleOfTheirGap) {
  EXPECT_NEAR(otsuThreshold(std::vector{0.f, 0.1f, 0.2f, 0.1f, 0.8f, 1.f}), 0.5, 0.01);
  EXPECT_EQ(otsuThreshold(std::vector{0.3f, 0.3f}), 0.3f);
}

TEST(Resize, AveragesByAreaAndInterpolatesLinearly) {
  const Map shrunk = resize(rowOf({3, 6, 9}), {2, 1});
  EXPECT_FLOAT_EQ(shrunk[0], 4);
  EXPECT_FLOAT_EQ(shrunk[1], 8);
  EXPECT_EQ(valuesOf(resize(rowOf({0, 4}), {4, 2})), (std::vector<float>{0, 1, 3, 4, 0, 1, 3, 4}));
}

TEST(Resize, TreatsEachChannelOfAPhotoAsAMap) {
  std::mt19937 random(4);
  const auto anySize = [&] {
    return Size{1 + static_cast<int>(random() % 70), 1 + static_cast<int>(random() % 70)};
  };
  for (int trial = 0; trial < 40; ++trial) {
    Photo photo(anySize(), {9, 0, 200, 255});
    Map green(photo.size());
    for (size_t i = 0; i < photo.area(); ++i) green[i] = photo[i].g = random() % 256;
    const Size size = anySize();
    const Photo found = resize(photo, size);
    const Map expected = resize(green, size);
    for (size_t i = 0; i < found.area(); ++i) ASSERT_NEAR(found[i].g, expected[i], 0.6) << trial;
  }
}

TEST(Resize, LeavesHolesOutOfEachAverage) {
  const Map map =
      resizeAroundHoles(rowOf({30, NAN, NAN, NAN, 15, 0, INFINITY, 10}), {4, 1}, 50, 10);
  EXPECT_FLOAT_EQ(map[0], 0.5f);
  EXPECT_TRUE(std::isnan(map[1]));
  EXPECT_FLOAT_EQ(map[2], (0.875f + 1) / 2);
  EXPECT_FLOAT_EQ(map[3], 0.5f);
}

TEST(Resize, KeepsALevelPictureLevelAtAnySize) {
  std::mt19937 random(1);
  const auto size = [&] {
    return Size{static_cast<int>(random() % 40 + 1), static_cast<int>(random() % 40 + 1)};
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Size from = size();
    const Size to = size();
    for (const float value : resize(Map(from, 2), to)) ASSERT_NEAR(value, 2, 1e-5);
    for (const Rgba pixel : resize(Photo(from, {9, 200, 255, 255}), to))
      ASSERT_EQ(pixel, (Rgba{9, 200, 255, 255}));
  }
}

TEST(Resize, IgnoresTheColorUnderTransparency) {
  EXPECT_EQ(resize(Photo({8, 8}, {200, 0, 0, 0}), {2, 2})[0], (Rgba{255, 255, 255, 255}));
}

TEST(Lab, MatchesThePublishedValuesOfThePrimaries) {
  const Rgba colors[] = {
      {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}};
  const float expected[][3] = {{53.24f, 80.09f, 67.20f},
                               {87.73f, -86.18f, 83.18f},
                               {32.30f, 79.19f, -107.86f},
                               {100, 0, 0},
                               {0, 0, 0}};
  const LabImage lab = toLab(Photo::copyOf({5, 1}, colors));
  for (int i = 0; i < 5; ++i) {
    EXPECT_NEAR(lab.l[i], expected[i][0], 0.03);
    EXPECT_NEAR(lab.a[i], expected[i][1], 0.03);
    EXPECT_NEAR(lab.b[i], expected[i][2], 0.03);
  }
}

TEST(Nearness, FillsHolesFromTheirOwnSide) {
  const Depth depth{rowOf({1000, NAN, NAN, 2000, 3000, NAN})};
  EXPECT_EQ(valuesOf(makeNearness(depth, {6, 1}).values),
            (std::vector<float>{1, 1, 0.5, 0.5, 0, 0}));
  EXPECT_EQ(valuesOf(makeNearness(depth, {3, 1}).values), (std::vector<float>{1, 0.5, 0}));
}

TEST(Nearness, IsNotFlattenedByOutliersOrASky) {
  const Size size{200, 100};
  Map values =
      draw(size, [](int x, int y) { return y < 20 ? 1e6f : static_cast<float>(1000 + x); });
  values(100, 90) = -1e30f;
  const Map nearness = makeNearness({std::move(values)}, size).values;
  EXPECT_GT(nearness(5, 50) - nearness(195, 50), 0.1);
  EXPECT_EQ(nearness(5, 5), 0);
}

TEST(Nearness, TakesAFixedRange) {
  const Depth depth{.values = rowOf({10, 20, 90}), .near = Near::High, .range = {{0, 40}}};
  EXPECT_EQ(valuesOf(makeNearness(depth, {3, 1}).values), (std::vector<float>{0.25, 0.5, 1}));
}

TEST(Nearness, RefusesDepthWithOnlyHoles) {
  EXPECT_EQ(errorOf([] { makeNearness({Map({90, 90}, NAN)}, {4, 4}); }), ErrorCode::EmptyDepth);
}

TEST(Featureless, TellsANoisyWallFromAHiddenObject) {
  const Size size{320, 240};
  std::mt19937 random(2);
  const Photo wall = draw(size, [&](int x, int) {
    const auto level = static_cast<uint8_t>(120 + x / 8 + random() % 16);
    return Rgba{level, level, level, 255};
  });
  const Depth noise{draw(size, [&](int, int) { return static_cast<float>(2000 + random() % 9); })};
  const Depth disc{
      draw(size, [&](int x, int y) { return isInDisc(size, x, y) ? 1500.f : 2000.f; })};
  EXPECT_TRUE(isFeatureless(Scene(wall, nullptr)));
  EXPECT_TRUE(isFeatureless(Scene(wall, &noise)));
  EXPECT_FALSE(isFeatureless(Scene(wall, &disc)));
  EXPECT_FALSE(isFeatureless(discScene()));
}

}  // namespace
}  // namespace rgbd::test
