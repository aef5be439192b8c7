#include "network/network.h"

#include "reseal.h"
#include "support.h"

namespace rgbd::test {
namespace {

TEST(IntegerProduct, IsExactOnIntegersOfAnyShape) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const size_t rows = 1 + random() % 4;
    const size_t columns = 1 + random() % 20;
    const size_t width = 1 + random() % 40;
    std::vector<float> left(rows * width);
    for (float& value : left) value = static_cast<float>(random() % 255) - 127;
    for (size_t row = 0; row < rows; ++row) left[row * width + random() % width] = -127;
    std::vector<int8_t> right(columns * width);
    for (int8_t& value : right) value = static_cast<int8_t>(static_cast<int>(random() % 127) - 63);

    integer::Matrix<integer::Octets> panel(integer::kPanel, width);
    panel.round(0, {left.data(), width, rows}, 127);
    std::vector<float> product(rows * columns);
    panel.multiply({right, std::vector(columns, 0.5f)}, std::vector(columns, 3.0f),
                   {product.data(), columns, rows});
    for (size_t at = 0; at < product.size(); ++at) {
      float sum = 0;
      for (size_t i = 0; i < width; ++i) {
        sum += left[at / columns * width + i] * static_cast<float>(right[at % columns * width + i]);
      }
      ASSERT_EQ(product[at], sum / 2 + 3) << trial;
    }
  }
}

TEST(Weights, HaveOnlyCountsForSizes) {
  EXPECT_EQ(readCount(nlohmann::json::parse("7")), 7);
  for (const char* text : {"2e72", "1.5", "-1", "4294967303"}) {
    EXPECT_THROW(readCount(nlohmann::json::parse(text)), std::runtime_error) << text;
  }
}

TEST(Weights, AreRefusedWhenCutShortOrPartlyZero) {
  const std::vector<uint8_t> file = readFile("weights/deep-fusion.safetensors");
  EXPECT_EQ(parseModel(file).method, "deep-fusion");
  for (size_t length = 0; length < file.size(); length += 1 + length / 3) {
    EXPECT_EQ(errorOf([&] { parseModel(Bytes(file).first(length)); }), ErrorCode::InvalidWeights);
    std::vector<uint8_t> zeroed = file;
    std::ranges::fill(std::span(zeroed).subspan(length), 0);
    EXPECT_EQ(errorOf([&] { parseModel(zeroed); }), ErrorCode::InvalidWeights);
  }
}

TEST(Weights, WithADamagedHeaderAreRefusedOrRunWithinBounds) {
  std::mt19937 random(5);
  for (const char* path : {"weights/deep-fusion.safetensors", "tests/fixtures/format-1.safetensors",
                           "tests/fixtures/format-2.safetensors"}) {
    const std::vector<uint8_t> file = readFile(path);
    const size_t headerSize = file[0] + 256 * file[1];
    int refused = 0;
    for (int trial = 0; trial < 150; ++trial) {
      std::vector<uint8_t> damaged = file;
      size_t position = 0;
      while (std::isdigit(damaged[position]) == 0 || position < 8) position = random() % headerSize;
      damaged[position] = '1' + random() % 9;
      const auto error = errorOf([&] { Network(reseal(damaged)).runner(2).run(); });
      EXPECT_EQ(error.value_or(ErrorCode::InvalidWeights), ErrorCode::InvalidWeights);
      refused += error ? 1 : 0;
    }
    EXPECT_GT(refused, 100) << path;
    EXPECT_LT(refused, 145) << path;
  }
}

}  // namespace
}  // namespace rgbd::test
