#include "network/network.h"

#include "network/kernels/planar.h"
#include "reseal.h"
#include "support.h"

namespace rgbd::test {
namespace {

TEST(IntegerProduct, IsExactOnIntegersOfAnyShape) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const size_t rows = 1 + random() % integer::kBlock;
    const size_t columns = 1 + random() % 20;
    const size_t width = 1 + random() % 40;
    std::vector<float> left(rows * width);
    for (float& value : left) value = static_cast<float>(random() % 255) - 127;
    for (size_t row = 0; row < rows; ++row) left[row * width + random() % width] = -127;
    std::vector<int8_t> right(columns * width);
    for (int8_t& value : right) value = static_cast<int8_t>(static_cast<int>(random() % 127) - 63);

    integer::Matrix<integer::Octets> block(integer::kBlock, width);
    block.round(0, {left.data(), width, rows}, 127);
    std::vector<float> product(rows * columns);
    block.multiply({right, std::vector(columns, 0.5f)}, std::vector(columns, 3.0f),
                   {product.data(), columns, rows}, -2000);
    for (size_t at = 0; at < product.size(); ++at) {
      float sum = 0;
      for (size_t i = 0; i < width; ++i) {
        sum += left[at / columns * width + i] * static_cast<float>(right[at % columns * width + i]);
      }
      ASSERT_EQ(product[at], std::max(sum / 2 + 3, -2000.0f)) << trial;
    }
  }
}

/// The sum that defines a convolution's output, for an input in planes.
float convolvedAt(const Layer& layer, Shape in, const float* planes, int output, int x, int y) {
  float sum = layer.bias[output];
  const float* weight = &layer.weights[size_t{25} * output * in.channels];
  for (int tap = 0; tap < 25; ++tap) {
    for (int channel = 0; channel < in.channels; ++channel) {
      sum += *weight++ * planes[(channel * in.height + y + tap / 5) * in.width + x + tap % 5];
    }
  }
  return sum;
}

TEST(PlanarConvolution, MatchesThePlainSumEvenAtTheLimitsOfItsIntegers) {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> any(-1, 1);
  for (const int channels : {1, 6, 7}) {
    const Shape in{channels, 12, 24};
    Layer layer{.operation = Operation::Convolve, .shape = {6, 8, 20}, .kernel = 5};
    layer.bias = {1, 2, 3, 4, 5, 6};
    layer.weights.resize(size_t{150} * channels);
    std::ranges::generate(layer.weights, [&] { return any(random); });
    std::fill_n(layer.weights.begin(), 25 * channels, 1.0f);
    // The second item's rows have the signs that make the transformed input largest.
    std::vector<float> input(2 * in.count());
    for (size_t i = 0; i < input.size(); ++i) {
      const size_t row = i / in.width % in.height;
      input[i] = i < in.count() ? any(random) : row == 2 || row == 6 ? -1 : 1;
    }
    std::vector<float> output(2 * layer.shape.count());
    ASSERT_TRUE(suitsPlanarConvolution(layer));
    planarConvolutionKernel(layer, {2, {in}, {input.data()}, output.data()})();
    for (int i = 0; i < std::ssize(output); ++i) {
      const float* planes = &input[i / 960 * in.count()];
      ASSERT_NEAR(output[i], convolvedAt(layer, in, planes, i / 160 % 6, i % 20, i / 20 % 8), 0.08);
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
