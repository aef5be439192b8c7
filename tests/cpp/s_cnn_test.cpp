#include <set>

#include "methods/s_cnn/sequences.h"
#include "support.h"

namespace rgbd::test {
namespace {

using namespace s_cnn;

/// Region 1 is described. Region 0 is 0.4 from it in place and 15 in colour, and comes last.
TEST(Sequences, MatchACaseWorkedByHand) {
  const Regions regions{.area = {300, 100},
                        .x = {0.34f, 0.1f},
                        .y = {0.2f, 0.52f},
                        .l = {50, 59},
                        .a = {7, 7},
                        .b = {12, 0}};
  std::vector<float> uniqueness(kUniqueness.count(), NAN);
  std::vector<float> distribution(kDistribution.count(), NAN);
  writeSequences(regions, 1, uniqueness, distribution);

  // Its area is 1.5 of the mean, and both Gaussians are exp(−1/2) = 0.606531.
  const double weight = 1.5 * 0.606531;
  for (int element = 0; element < kLength; ++element) {
    const double own = element < kLength / 2 ? 0 : weight;
    const int place = foldedPlace(element);
    EXPECT_NEAR(uniqueness[3 * place], own * 9 * 0.05, 1e-4) << element;
    EXPECT_EQ(uniqueness[3 * place + 1], 0) << element;
    EXPECT_NEAR(uniqueness[3 * place + 2], own * 12 * 0.05, 1e-4) << element;
    EXPECT_NEAR(distribution[2 * place], own * 0.24 * 5, 1e-4) << element;
    EXPECT_NEAR(distribution[2 * place + 1], own * 0.32 * 5, 1e-4) << element;
  }
}

/// Thus a square kernel with its own side for a stride is a 1-D convolution.
TEST(Sequences, AreFoldedSoThatEachSquareBlockHoldsOneRun) {
  std::set<int> places;
  for (int element = 0; element < kLength; ++element) {
    places.insert(foldedPlace(element));
    for (const int side : {1, 2, 4}) {
      const auto blockOf = [side](int which) {
        const int pixel = foldedPlace(which) / 4;
        return std::pair(pixel % 8 / side, pixel / 8 / side);
      };
      const int run = 4 * side * side;
      EXPECT_EQ(blockOf(element), blockOf(element / run * run)) << element;
    }
  }
  EXPECT_EQ(places.size(), kLength);
  EXPECT_EQ(*places.rbegin(), kLength - 1);
}

}  // namespace
}  // namespace rgbd::test
