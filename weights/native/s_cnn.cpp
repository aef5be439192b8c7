// Regions and sequences for training, made as they are for users. See training/s_cnn.
#include "guard.h"
#include "methods/s_cnn/sequences.h"

using namespace rgbd;

namespace {

constexpr std::array kMeans{&Regions::area, &Regions::x, &Regions::y,
                            &Regions::l,    &Regions::a, &Regions::b};

/// A region's means, and its share of the mask.
struct Row {
  std::array<float, kMeans.size()> means;
  float share;
};

}  // namespace

extern "C" {

/// Writes the regions of one scale after another, and how many each scale has. `mask` has the
/// scene's size.
const char* cutAtEachScale(const Scene* scene, const float* mask, Row* rows, int64_t* counts) {
  return guarded([&] {
    for (const int scale : s_cnn::kScales) {
      const Regions regions = s_cnn::cutAtScale(*scene, scale);
      const std::vector<float> shares = averageByRegion(regions, Map::copyOf(scene->size(), mask));
      for (int i = 0; i < regions.count(); ++i, ++rows) {
        for (size_t k = 0; k < kMeans.size(); ++k) rows->means[k] = (regions.*kMeans[k])[i];
        rows->share = shares[i];
      }
      *counts++ = regions.count();
    }
  });
}

/// Writes the sequences of `count` regions. Each is named by three numbers: where the rows of its
/// picture and scale begin, how many they are, and its own number among them.
const char* writeSequenceBatch(const Row* rows, const int64_t* names, int count, float* uniqueness,
                               float* distribution) {
  return guarded([&] {
    const size_t uniquenessSize = s_cnn::kUniqueness.count();
    const size_t distributionSize = s_cnn::kDistribution.count();
    Regions regions;
    for (int item = 0; item < count; ++item, names += 3) {
      const std::span cut(rows + names[0], names[1]);
      for (size_t k = 0; k < kMeans.size(); ++k) {
        std::vector<float>& means = regions.*kMeans[k];
        means.resize(cut.size());
        std::ranges::transform(cut, means.begin(), [k](const Row& row) { return row.means[k]; });
      }
      s_cnn::writeSequences(regions, static_cast<int>(names[2]),
                            {uniqueness + item * uniquenessSize, uniquenessSize},
                            {distribution + item * distributionSize, distributionSize});
    }
  });
}
}
