// Scaled dot-product attention (Vaswani et al., 2017), in 16-bit integers. A block of queries goes
// from start to end at a time, so that their scores never leave the nearest cache.
#include "network/kernels/attention.h"

#include <cmath>

namespace rgbd {
namespace {

using integer::kBlock;
using integer::kPanel;
using simd::Floats;
using simd::kLanes;
using Matrix = integer::Matrix<integer::Shorts>;

/// Fine, because hundreds of tiny weights can add up to much of the whole.
constexpr int kLargestWeight = 16383;

/// Replaces each score by the exponential of `factor` times its gap to the largest. Returns the
/// sum.
float exponentiate(float* scores, size_t count, float factor) {
  Floats peaks = simd::splat(-INFINITY);
  for (size_t i = 0; i < count; i += kLanes) peaks = simd::max(peaks, simd::load(scores + i));
  const float peak = std::max({peaks[0], peaks[1], peaks[2], peaks[3]});
  Floats sums{};
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats weights = simd::exp((simd::load(scores + i) - peak) * factor);
    simd::store(scores + i, weights);
    sums += weights;
  }
  return simd::sum(sums);
}

class Attention {
 public:
  Attention(const Layer& layer, const Buffers& buffers)
      : batch_(buffers.batch),
        tokens_(layer.shape.area()),
        width_(layer.shape.channels),
        headWidth_(width_ / layer.heads),
        rowLength_((tokens_ + kLanes - 1) / kLanes * kLanes),
        input_(buffers.inputs[0]),
        output_(buffers.output),
        rows_(kBlock * rowLength_),
        queries_(kBlock, headWidth_),
        keys_(tokens_, headWidth_),
        weights_(kBlock, tokens_),
        values_(headWidth_, tokens_) {}

  void operator()() {
    for (size_t item = 0; item < batch_; ++item) {
      for (size_t channel = 0; channel < width_; channel += headWidth_) {
        const float* queries = input_ + 3 * item * tokens_ * width_ + channel;
        float* output = output_ + item * tokens_ * width_ + channel;
        keys_.round(0, {queries + width_, 3 * width_, tokens_}, largestInHead());
        roundValues(queries + 2 * width_);
        for (size_t token = 0; token < tokens_; token += kBlock) {
          attend({queries + token * 3 * width_, 3 * width_, std::min(kBlock, tokens_ - token)},
                 output + token * width_);
        }
      }
    }
  }

 private:
  int largestInHead() const {
    return static_cast<int>(std::sqrt(INT32_MAX / static_cast<double>(headWidth_)));
  }

  /// One row for each channel.
  void roundValues(const float* values) {
    const int largest =
        std::min<int>(INT16_MAX, INT32_MAX / kLargestWeight / static_cast<int>(tokens_));
    for (size_t channel = 0; channel < headWidth_; channel += kPanel) {
      for (size_t token = 0; token < tokens_; ++token) {
        const float* value = values + token * 3 * width_ + channel;
        for (size_t row = 0; row < kPanel; ++row) rows_[row * rowLength_ + token] = value[row];
      }
      values_.round(channel, {rows_.data(), rowLength_, kPanel}, largest);
    }
  }

  void attend(integer::Rows<const float> queries, float* output) {
    const size_t count = queries.count;
    queries_.round(0, queries, largestInHead());
    queries_.multiply(keys_, {}, {rows_.data(), rowLength_, count});
    float sums[kBlock] = {};
    for (size_t row = 0; row < count; ++row) {
      float* scores = &rows_[row * rowLength_];
      std::fill(scores + tokens_, scores + rowLength_, -INFINITY);
      sums[row] = exponentiate(scores, rowLength_, 1 / std::sqrt(static_cast<float>(headWidth_)));
    }
    weights_.round(0, {rows_.data(), rowLength_, count}, kLargestWeight);
    weights_.multiply(values_, {}, {output, width_, count});
    // The softmax's division, where there are fewer values to divide.
    for (size_t row = 0; row < count; ++row) {
      simd::transform(output + row * width_, headWidth_,
                      [share = 1 / sums[row]](Floats values) { return values * share; });
    }
  }

  size_t batch_, tokens_, width_, headWidth_, rowLength_;
  const float* input_;
  float* output_;
  std::vector<float> rows_;
  Matrix queries_, keys_, weights_, values_;
};

}  // namespace

Kernel attentionKernel(const Layer& layer, const Buffers& buffers) {
  return Attention(layer, buffers);
}

}  // namespace rgbd
