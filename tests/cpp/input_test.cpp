#include "base/half.h"
#include "decode/decode.h"
#include "depth/hole_markers.h"
#include "support.h"

namespace rgbd::test {
namespace {

Raster decodeText(std::string_view text) {
  const std::vector<uint8_t> bytes(text.begin(), text.end());
  return decodeRaster({bytes, {"file"}});
}

TEST(Half, HasTheValuesOfTheStandard) {
  const std::pair<uint16_t, float> cases[] = {
      {0x3C00, 1},        {0xC100, -2.5f},    {0x7BFF, 65504},    {0x0400, 0x1p-14f},
      {0x0001, 0x1p-24f}, {0x7C00, INFINITY}, {0xFC00, -INFINITY}};
  for (const auto& [bits, value] : cases) EXPECT_EQ(static_cast<float>(Half{bits}), value);
  EXPECT_TRUE(std::isnan(static_cast<float>(Half{0x7E00})));
}

TEST(Netpbm, RefusesTextThatWouldWrapRound) {
  EXPECT_EQ(toValues(decodeText("P2 2 1 1000 7 1000"))[1], 1000);
  EXPECT_EQ(errorOf([] { decodeText("P2 2 1 255 7 300"); }), ErrorCode::DamagedFile);
  EXPECT_EQ(errorOf([] { decodeText("P2 2 1 65535 7 70000"); }), ErrorCode::DamagedFile);
}

TEST(Png, IgnoresAProfileWithAWrongChecksum) {
  std::vector<uint8_t> file = readFile("tests/fixtures/inputs/photo-p3.png");
  EXPECT_FALSE(decodeRaster({file, {"file"}}).profile.empty());
  const size_t type = asText(file).find("iCCP");
  const auto length = loadNumber<uint32_t>(&file[type - 4], std::endian::big);
  file[type + 4 + length - 1] ^= 1;
  EXPECT_TRUE(decodeRaster({file, {"file"}}).profile.empty());
}

TEST(HoleMarkers, AreTheEndsThatLieApart) {
  struct Case {
    int bitDepth;
    /// The scene rises from the first to the second, and these lie on it as specks or as a sky.
    float from, to;
    std::optional<float> specks, sky;
    std::vector<float> markers;
  };
  const Case cases[] = {
      {16, 800, 3000, 0, {}, {0}},
      {16, 800, 3000, {}, 0, {0}},
      {16, 800, 3000, 0, 65535, {0, 65535}},
      {16, 400, 1000, 2047, {}, {2047}},
      {16, 900, 900, 0, {}, {0}},
      {16, 0, 65535, {}, {}, {}},
      {16, 65535, 65535, 0, {}, {}},
      {16, 0, 0, {}, {}, {0}},
      {8, 60, 200, 0, {}, {0}},
      {8, 60, 200, {}, 0, {}},
      {8, 200, 200, 0, {}, {}},
      {32, 1, 5, -1, {}, {-1}},
      {32, 1, 5, {}, -1, {}},
      {32, 1, 5, {}, -9999, {-9999}},
      {32, -3, 5, -9999, {}, {}},
  };
  for (const Case& given : cases) {
    const Map values = draw({128, 128}, [&](int x, int y) {
      if (given.sky && y < 20) return *given.sky;
      if (given.specks && x % 16 < 4 && y % 16 < 4) return *given.specks;
      return std::lerp(given.from, given.to, static_cast<float>(x) / 127);
    });
    EXPECT_EQ(findHoleMarkers(values, given.bitDepth, given.bitDepth == 32), given.markers)
        << &given - cases;
  }
}

}  // namespace
}  // namespace rgbd::test
