#include "matting/specks.h"

#include <vector>

#include "base/disjoint_sets.h"
#include "base/simd.h"

namespace rgbd::matting {
namespace {

constexpr int kHalf = 128;

/// A stretch of one row that differs from the ground. A root has the sums of its whole island.
struct Patch {
  uint8_t* first;
  int begin, end;

  int peak;
  int64_t mass;
};

class Islands {
 public:
  /// `ground` is 0 to find islands, and 255 to find holes.
  Islands(Alpha& alpha, uint8_t ground) : ground_(ground) {
    int above = 0;
    for (int y = 0; y < alpha.height(); ++y) {
      const int first = static_cast<int>(patches_.size());
      scan(alpha.row(y), alpha.width());
      joinTouchingRuns(patches_, above, first, sets_, [](Patch& kept, const Patch& other) {
        kept.peak = std::max(kept.peak, other.peak);
        kept.mass += other.mass;
      });
      above = first;
    }
  }

  /// Takes each island's peak from another picture of the same size.
  void weighBy(const Alpha& support, const Alpha& alpha) {
    for (Patch& patch : patches_) patch.peak = 0;
    for (Patch& patch : patches_) {
      const std::span values(&support[patch.first - alpha.data()], patch.end - patch.begin);
      Patch& island = rootOf(patch);
      for (const uint8_t value : values) island.peak = std::max(island.peak, heightOf(value));
    }
  }

  /// Levels islands with less than `leastPeak`, and lesser ones that fail `isWorthKeeping`.
  template <class Check>
  void level(int leastPeak, Check isWorthKeeping) {
    constexpr int kLesserThanLargest = 20;
    int64_t largest = 0;
    for (const Patch& patch : patches_) largest = std::max(largest, patch.mass);
    for (Patch& patch : patches_) {
      const Patch& island = rootOf(patch);
      const bool isLesser = island.mass < largest / kLesserThanLargest;
      if (island.peak < leastPeak || (isLesser && !isWorthKeeping(island)))
        std::fill_n(patch.first, patch.end - patch.begin, ground_);
    }
  }

 private:
  /// How far a level is from the ground.
  int heightOf(uint8_t level) const { return level ^ ground_; }

  /// Past the whole words from `x` on in which every pixel has this value.
  static int skipWords(const uint8_t* row, int x, int width, uint8_t value) {
    const uint64_t word = value == 0 ? 0 : UINT64_MAX;
    while (x + 8 <= width && simd::load<uint64_t>(row + x) == word) x += 8;
    return x;
  }

  void scan(uint8_t* row, int width) {
    for (int x = 0; (x = skipWords(row, x, width, ground_)) < width; ++x) {
      if (row[x] == ground_) continue;
      Patch patch{row + x, x, x, 0, 0};
      while (x < width && row[x] != ground_) {
        const int height = heightOf(row[x]);
        const int next = height == 255 ? skipWords(row, x + 1, width, row[x]) : x + 1;
        patch.peak = std::max(patch.peak, height);
        patch.mass += int64_t{height} * (next - x);
        x = next;
      }
      patch.end = x;
      patches_.push_back(patch);
      sets_.add();
    }
  }

  Patch& rootOf(const Patch& patch) {
    return patches_[sets_.rootOf(static_cast<int>(&patch - patches_.data()))];
  }

  uint8_t ground_;
  std::vector<Patch> patches_;
  DisjointSets sets_;
};

}  // namespace

void removeSpecks(Alpha& alpha, double leastIsland, double leastHole) {
  const auto atLeast = [](double pixels) {
    return [=](const Patch& island) { return static_cast<double>(island.mass) >= 255 * pixels; };
  };
  Islands(alpha, 0).level(kHalf, atLeast(leastIsland));
  Islands(alpha, 255).level(kHalf, atLeast(leastHole));
}

void removeStrays(Alpha& alpha, const Alpha& support) {
  constexpr int kNearlySolid = 235;
  Islands islands(alpha, 0);
  islands.weighBy(support, alpha);
  islands.level(kHalf, [](const Patch& island) { return island.peak >= kNearlySolid; });

  constexpr int kLeastDoubt = 40;
  Islands holes(alpha, 255);
  holes.weighBy(support, alpha);
  holes.level(kLeastDoubt, [](const Patch& /*hole*/) { return true; });
}

}  // namespace rgbd::matting
