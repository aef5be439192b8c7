#include "matting/palette.h"

namespace rgbd::matting {
namespace {

constexpr int kLevels = 32;
constexpr int kBins = kLevels * kLevels * kLevels;
/// A plane of empty bins at each end lets the blur read past them.
constexpr int kMargin = kLevels * kLevels;

/// Shares each bin's count with its neighbours along each channel.
void blur(std::vector<float>& counts, std::vector<float>& scratch) {
  for (const int stride : {1, kLevels, kLevels * kLevels}) {
    const float* from = counts.data() + kMargin;
    float* to = scratch.data() + kMargin;
    for (int bin = 0; bin < kBins; bin += simd::kLanes) {
      // A channel's highest level lies beside the lowest of the next row.
      const simd::Ints level =
          (bin + simd::Ints{0, 1, 2, 3}) >> std::countr_zero<unsigned>(stride) & (kLevels - 1);
      const simd::Floats below = level > 0 ? simd::load(from + bin - stride) : simd::Floats{};
      const simd::Floats above =
          level < kLevels - 1 ? simd::load(from + bin + stride) : simd::Floats{};
      simd::store(to + bin, simd::load(from + bin) + 0.5f * (below + above));
    }
    counts.swap(scratch);
  }
}

}  // namespace

Palette::Palette(const Photo& photo, const Alpha& alpha) : sides_(kBins + 2 * kMargin) {
  // Colours with less than this share of a side are too rare to tell.
  constexpr float kRare = 4e-4f;
  std::vector<float> front(sides_.size());
  std::vector<float> back(sides_.size());
  float frontTotal = 1;
  float backTotal = 1;
  const int step = 2 + static_cast<int>(std::sqrt(photo.area()) / 512);
  for (int y = 0; y < photo.height(); y += step) {
    for (int x = y / step % step; x < photo.width(); x += step) {
      const int bin = kMargin + binOf(std::bit_cast<int32_t>(photo(x, y)));
      const auto inside = static_cast<float>(std::max(0, alpha(x, y) - 192));
      const auto outside = static_cast<float>(std::max(0, 63 - alpha(x, y)));
      front[bin] += inside;
      back[bin] += outside;
      frontTotal += inside;
      backTotal += outside;
    }
  }
  blur(front, sides_);
  blur(back, sides_);
  for (int bin = 0; bin < kBins; ++bin) {
    const float inside = front[kMargin + bin] * (1 / frontTotal);
    const float outside = back[kMargin + bin] * (1 / backTotal);
    sides_[bin] = (inside - outside) / (inside + outside + kRare);
  }
}

}  // namespace rgbd::matting
