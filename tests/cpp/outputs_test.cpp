#include "base/components.h"
#include "outputs/blur.h"
#include "outputs/crop.h"
#include "outputs/cutout.h"
#include "outputs/enlarge.h"
#include "outputs/masks.h"
#include "outputs/phosphenes.h"
#include "support.h"

namespace rgbd::test {
namespace {

constexpr Size kLarge{1280, 960};

Map enlarge(const Photo& photo, auto probabilityAt) {
  const Scene scene(photo, nullptr);
  Map map(photo.size());
  enlargeAlongEdges(draw(scene.size(), probabilityAt), scene, photo, photo.size(), writeInto(map));
  return map;
}

/// Crosses 0.5 at x = 640 of the large photo, and takes 20 of its pixels to go from 0.1 to 0.9.
float softEdge(int x, int /*y*/) {
  return 1 / (1 + std::exp((159.5f - static_cast<float>(x)) * 0.9f));
}

Photo splitAt(int edge) {
  return draw(kLarge, [=](int x, int) {
    return x < edge ? Rgba{40, 150, 60, 255} : Rgba{200, 90, 70, 255};
  });
}

TEST(Enlarge, MovesAnEdgeOntoThePhotos) {
  const Map map = enlarge(splitAt(645), softEdge);
  EXPECT_LT(map(644, 500), 0.1f);
  EXPECT_GT(map(645, 500), 0.9f);
}

TEST(Enlarge, KeepsTheContourWhereThePhotoHasNoEdgeNearby) {
  const Map map = enlarge(splitAt(900), softEdge);
  EXPECT_LT(map(639, 500), 0.5f);
  EXPECT_GT(map(640, 500), 0.5f);
  EXPECT_GT(map(899, 500), 0.99f);
}

TEST(Enlarge, LeavesAnEvenProbabilityAsItIs) {
  const Photo photo = noisePhoto({400, 300}, 1);
  for (const float probability : {0.0f, 0.02f, 0.3f, 0.5f, 0.9f, 1.0f}) {
    const auto [low, high] =
        std::ranges::minmax(enlarge(photo, [=](int, int) { return probability; }));
    EXPECT_NEAR(low, probability, 1e-3);
    EXPECT_NEAR(high, probability, 1e-3);
  }
}

TEST(Objects, AreThoseOfAFloodFill) {
  std::mt19937 random(6);
  for (unsigned round = 0; round < 60; ++round) {
    const Size size{1 + static_cast<int>(random() % 40), 1 + static_cast<int>(random() % 40)};
    const Cells cells = draw(size, [&](int, int) -> uint8_t { return random() % 100 < round; });
    std::vector<std::pair<double, double>> expected, found;
    forEachComponent<true>(cells.clone(), [&](std::span<const int> part) {
      double sumY = 0;
      for (const int cell : part) sumY += std::div(cell, size.width).quot + 0.5;
      expected.emplace_back(part.size(), sumY / static_cast<double>(part.size()));
    });
    const Map map = draw(size, [&](int x, int y) -> float { return cells(x, y); });
    for (const SalientObject& object : findObjects(map))
      found.emplace_back(object.area, object.centerY);
    EXPECT_TRUE(std::ranges::is_permutation(found, expected)) << round;
  }
}

TEST(LabelPicture, RefusesAMaskThatLiesOutside) {
  const ObjectMask object{1, 3, 0, Image<uint8_t>({2, 2}, 255)};
  EXPECT_EQ(errorOf([&] { encodeLabelPicture({&object, 1}, {5, 2}); }), std::nullopt);
  EXPECT_EQ(errorOf([&] { encodeLabelPicture({&object, 1}, {4, 2}); }), ErrorCode::SizeMismatch);
}

TEST(Outputs, StayInBoundsAtAwkwardSizes) {
  Network edges(readFile("weights/edges.safetensors"));
  for (const Size size : {Size{1, 1}, Size{2, 901}, Size{1500, 3}, Size{37, 53}, Size{333, 331}}) {
    for (const Size mapSize : {size, fitWithin(size, 7), Size{2 * size.width, 2 * size.height}}) {
      SCOPED_TRACE(size.text() + " with a map of " + mapSize.text());
      const Map map =
          draw(mapSize, [&](int x, int y) { return 2 * (x + y) > mapSize.width ? 1.0f : 0.2f; });
      for (const Size shape : {Size{1, 50}, Size{9, 9}, Size{50, 1}}) {
        const Box box = chooseCrop(map, static_cast<double>(shape.width) / shape.height);
        EXPECT_TRUE(box.x >= 0 && box.width > 0 && box.x + box.width <= mapSize.width);
        EXPECT_TRUE(box.y >= 0 && box.height > 0 && box.y + box.height <= mapSize.height);
        EXPECT_EQ(makeThumbnail(noisePhoto(size, 2), map, shape).size(), shape);
      }
      const Picture picture({noisePhoto(size, 3)});
      EXPECT_EQ(blurBackground(picture.withDepth({}), picture.scene(), map, size, 0.5f).size(),
                size);
      Photo photo = cutOut(picture.withDepth({}), nullptr, map, edges, {});
      EXPECT_TRUE(
          std::ranges::all_of(photo, [](Rgba pixel) { return pixel.a > 0 || pixel == Rgba{}; }));
      drawPhosphenes(photo, map, fitWithin(size, 5));
      EXPECT_TRUE(std::ranges::all_of(
          photo, [](Rgba pixel) { return pixel.a == 255 && pixel.r == pixel.b; }));
    }
  }
}

}  // namespace
}  // namespace rgbd::test
