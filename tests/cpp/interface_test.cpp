// The public headers, as a native program uses them.
#include <rgbd/saliency.h>

#include "support.h"

namespace rgbd::test {
namespace {

constexpr Size kSize{160, 120};

/// A red disc 1 m away, before a grey wall at 2 m.
std::shared_ptr<const Picture> openDisc(const DepthHints& hints = {}) {
  return open(discScene(kSize).color().clone(),
              draw(kSize, [](int x, int y) { return isInDisc(kSize, x, y) ? 1.0f : 2.0f; }), hints);
}

Map discMap() { return discScene(kSize).nearness().clone(); }

TEST(Interface, FindsADiscAndSaysWhereItIs) {
  const auto picture = openDisc({.near = Near::Low});
  const Detection found = detect(*picture, "acsd");
  const std::vector listed =
      objects(found.map, *picture, {.camera = Camera{100, 100, 60, 60, kSize}});
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].distance, 1);
  // The disc's centre is 20 pixels right of the camera's axis.
  EXPECT_NEAR(listed[0].position.value_or(std::array<double, 3>{})[0], 0.2, 0.02);
  EXPECT_GT(evaluate(found.map, toPng(discMap())).adaptive.f, 0.9);
}

TEST(Interface, ReadsAFrameWithTheNearEndOfTheLast) {
  const Detection first = detect(*openDisc({.near = Near::High}), "acsd");
  const auto guessed = openDisc();
  EXPECT_GT(detect(*guessed, "acsd").map(80, 60), 0.5f);
  EXPECT_LT(detect(*guessed, "acsd", {}, &first).map(80, 60), 0.05f);
}

TEST(Interface, CutsOutOneObjectAndLeavesThePictureAsItWas) {
  const auto picture = openDisc();
  const Map map = discMap();
  const CutoutOptions options{maskOf(objects(map, {.keepsShapes = true}).at(0)), {.margin = 0}};
  const Photo cut =
      cutout(*picture, map, *loadNetwork(readFile("weights/edges.safetensors")), options);
  EXPECT_NEAR(cut.width(), 60, 4);
  EXPECT_EQ(cut(0, 0), Rgba{});
  EXPECT_EQ(cut(30, 30), photoOf(*picture)(80, 60));
  EXPECT_TRUE(
      std::ranges::equal(photoOf(*open(toPng(photoOf(*picture)))), discScene(kSize).color()));
}

TEST(Interface, RefusesWhatTheInsidesWouldTrust) {
  const auto picture = openDisc();
  const Map map = discMap();
  const std::function<void()> calls[] = {
      [] { open(Photo()); },
      [] { openDisc({.range = {{2, 1}}}); },
      [] { objects(Map()); },
      [] { toPng(Map()); },
      [&] { detect(*picture, "none"); },
      [&] { objects(map, {.threshold = NAN}); },
      [&] { objects(map, {.camera = Camera{1, 1, 0, 0, kSize}}); },
      [&] { maskOf(objects(map).at(0)); },
      [&] { crop(map, {0, 1}); },
      [&] { thumbnail(*picture, map, {-1, 5}); },
      [&] { blur(*picture, map, 1e9f); },
      [&] { phosphenes(*picture, map, {}); },
      [&] { refine(Map(kSize, 2), *picture); },
  };
  for (const auto& call : calls)
    EXPECT_EQ(errorOf(call), ErrorCode::InvalidArgument) << &call - calls;
}

}  // namespace
}  // namespace rgbd::test
