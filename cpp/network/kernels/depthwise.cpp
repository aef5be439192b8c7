#include "network/kernels/depthwise.h"

#include <cmath>

namespace rgbd {
namespace {

using simd::Floats;

/// Output pixels that are summed at once: enough to hide the latency of a multiply-add.
constexpr int kSpan = 8;

/// Works through the channels one cache line at a time, on copies of the last few input rows.
/// The copies carry the zero padding, and put every tap at a constant offset.
template <int Side, int Stride>
class Depthwise {
 public:
  Depthwise(const Layer& layer, Buffers buffers)
      : buffers_(std::move(buffers)),
        in_(buffers_.inputShapes[0]),
        out_(layer.shape),
        floor_(layer.relu ? 0 : -INFINITY),
        filters_(size_t{kFilterLines} * in_.channels / Line::kFloats),
        rows_(size_t{Side} * paddedWidth()) {
    for (int channel = 0; channel < in_.channels; ++channel) {
      Line* filter = &filters_[size_t{kFilterLines} * (channel / Line::kFloats)];
      for (int tap = 0; tap <= kTaps; ++tap) {
        filter[tap].vectors[channel % Line::kFloats / simd::kLanes][channel % simd::kLanes] =
            tap < kTaps ? layer.weights[channel * kTaps + tap] : layer.bias[channel];
      }
    }
  }

  void operator()() {
    for (int item = 0; item < buffers_.batch; ++item) {
      for (int channel = 0; channel < in_.channels; channel += Line::kFloats) {
        convolve(buffers_.inputs[0] + item * in_.count() + channel,
                 &filters_[size_t{kFilterLines} * (channel / Line::kFloats)],
                 buffers_.output + item * out_.count() + channel);
      }
    }
  }

 private:
  static constexpr int kPadding = Side / 2;
  static constexpr int kTaps = Side * Side;
  /// The taps, then the bias.
  static constexpr int kFilterLines = kTaps + 1;

  size_t paddedWidth() const { return in_.width + 2 * kPadding; }

  void convolve(const float* input, const Line* filter, float* output) {
    const size_t channels = in_.channels;
    const Floats floor = simd::splat(floor_);
    const auto copyOf = [&](int row) { return &rows_[row % Side * paddedWidth()]; };

    for (int y = 0, copied = 0; y < out_.height; ++y) {
      const int top = y * Stride - kPadding;
      const int first = std::max(top, 0);
      const int end = std::min(top + Side, in_.height);
      for (; copied < end; ++copied) {
        Line* const copy = copyOf(copied) + kPadding;
        for (int x = 0, width = in_.width; x < width; ++x, input += channels) {
          for (int v = 0; v < Line::kVectors; ++v)
            copy[x].vectors[v] = simd::load(input + v * simd::kLanes);
        }
      }
      const Line* rows[Side] = {};
      for (int row = first; row < end; ++row) rows[row - first] = copyOf(row);
      const Line* const firstTaps = filter + (first - top) * Side;

      for (int x = 0, width = out_.width; x < width; x += kSpan, output += kSpan * channels) {
#pragma GCC unroll 1
        for (int v = 0; v < Line::kVectors; ++v) {
          const Floats bias = filter[kTaps].vectors[v];
          Floats totals[kSpan];
          std::fill_n(totals, kSpan, bias);
#pragma GCC unroll 1
          for (int row = 0; row < end - first; ++row) {
            addRow(rows[row] + x * Stride, firstTaps + row * Side, v, totals);
          }
          for (int i = 0; i < kSpan; ++i) {
            simd::store(output + i * channels + v * simd::kLanes, simd::max(totals[i], floor));
          }
        }
      }
    }
  }

  static void addRow(const Line* pixels, const Line* taps, int v, Floats (&totals)[kSpan]) {
    // Pixel by pixel, so that each is loaded once and needs a register only briefly.
#pragma GCC unroll 19
    for (int x = 0; x < (kSpan - 1) * Stride + Side; ++x) {
#pragma GCC unroll 5
      for (int tap = 0; tap < Side; ++tap) {
        const int i = (x - tap) / Stride;
        if (x < tap || i >= kSpan || i * Stride != x - tap) continue;
        totals[i] = simd::multiplyAdd(pixels[x].vectors[v], taps[tap].vectors[v], totals[i]);
      }
    }
  }

  Buffers buffers_;
  Shape in_, out_;
  float floor_;
  std::vector<Line> filters_, rows_;
};

template <int Side>
Kernel withStride(const Layer& layer, const Buffers& buffers) {
  if (layer.stride == 1) return Depthwise<Side, 1>(layer, buffers);
  return Depthwise<Side, 2>(layer, buffers);
}

}  // namespace

bool suitsDepthwiseConvolution(const Layer& layer, Shape input) {
  return layer.operation == Operation::Convolve && layer.groups == input.channels &&
         layer.shape.channels == input.channels && input.channels % Line::kFloats == 0 &&
         (layer.kernel == 3 || layer.kernel == 5) && layer.padding == layer.kernel / 2 &&
         layer.stride <= 2 && layer.shape.width % kSpan == 0;
}

Kernel depthwiseConvolutionKernel(const Layer& layer, const Buffers& buffers) {
  return layer.kernel == 3 ? withStride<3>(layer, buffers) : withStride<5>(layer, buffers);
}

}  // namespace rgbd
