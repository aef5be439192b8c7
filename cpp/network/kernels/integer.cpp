#include "network/kernels/integer.h"

namespace rgbd {
namespace {

using integer::kBlock;
using integer::kPanel;
using integer::Octets;
using Matrix = integer::Matrix<Octets>;
constexpr size_t kPerVector = integer::kPerVector<Octets>;

float floorOf(const Layer& layer) { return layer.relu ? 0 : -INFINITY; }

/// One row of a filter lies in one run of the input. It is lengthened to whole words.
size_t runLength(size_t kernel, size_t channels) {
  return integer::roundUp(kernel * channels, Octets::kPerWord);
}

Kernel pointwiseKernel(const Layer& layer, const Buffers& buffers) {
  const size_t inputs = buffers.inputShapes[0].channels;
  const size_t outputs = layer.shape.channels;
  return [&layer, inputs, outputs, pixels = buffers.batch * layer.shape.area(),
          from = buffers.inputs[0], to = buffers.output, block = Matrix(kBlock, inputs)]() mutable {
    for (size_t pixel = 0; pixel < pixels; pixel += kBlock) {
      const size_t count = std::min(kBlock, pixels - pixel);
      block.round(0, {from + pixel * inputs, inputs, count}, INT8_MAX);
      block.multiply(layer.integers, layer.bias, {to + pixel * outputs, outputs, count},
                     floorOf(layer));
    }
  };
}

/// Rounds the input once, into a copy with zero padding, and gathers each window from there.
class Convolution {
 public:
  Convolution(const Layer& layer, Buffers buffers)
      : layer_(layer),
        buffers_(std::move(buffers)),
        in_(buffers_.inputShapes[0]),
        rowStride_(size_t{1} * (in_.width + 2 * layer.padding) * in_.channels),
        itemStride_(rowStride_ * (in_.height + 2 * layer.padding)),
        rounded_(buffers_.batch * itemStride_ + 2 * kPerVector),
        steps_(buffers_.batch),
        block_(kBlock, layer.kernel * runLength(layer.kernel, in_.channels)) {
    for (int item = 0; item < buffers_.batch; ++item) {
      for (size_t y = 0; y < static_cast<size_t>(layer.shape.height); ++y) {
        for (size_t x = 0; x < static_cast<size_t>(layer.shape.width); ++x) {
          const size_t within = (y * rowStride_ + x * in_.channels) * layer.stride;
          windows_.push_back({item * itemStride_ + within, item});
        }
      }
    }
    windows_.resize(integer::roundUp(windows_.size(), kPanel));
  }

  void operator()() {
    for (int item = 0; item < buffers_.batch; ++item) round(item);

    const size_t outputs = layer_.shape.channels;
    const size_t pixels = buffers_.batch * layer_.shape.area();
    for (size_t pixel = 0; pixel < pixels; pixel += kBlock) {
      const size_t count = std::min(kBlock, pixels - pixel);
      for (size_t row = 0; row < count; row += kPanel) gather(row, &windows_[pixel + row]);
      block_.multiply(layer_.integers, layer_.bias,
                      {buffers_.output + pixel * outputs, outputs, count}, floorOf(layer_));
    }
  }

 private:
  struct Window {
    size_t start;
    int item;
  };

  void gather(size_t firstRow, const Window* windows) {
    integer::Runs<Octets> runs{{},
                               static_cast<size_t>(layer_.kernel),
                               rowStride_,
                               runLength(layer_.kernel, in_.channels) / Octets::kPerWord};
    simd::Floats steps{};
    for (size_t row = 0; row < kPanel; ++row) {
      runs.starts[row] = &rounded_[windows[row].start];
      steps[row] = steps_[windows[row].item];
    }
    block_.gather(firstRow, runs, steps);
  }

  void round(int item) {
    const float* from = buffers_.inputs[0] + item * in_.count();
    steps_[item] = integer::peakOf({from, in_.count()}) / INT8_MAX;
    const simd::Floats factor = simd::splat(1 / steps_[item]);
    // Without padding, the rows follow one another as one.
    const size_t rows = layer_.padding == 0 ? 1 : in_.height;
    const size_t length = in_.count() / rows;
    auto* to = &rounded_[item * itemStride_ + layer_.padding * (rowStride_ + in_.channels)];
    for (size_t y = 0; y < rows; ++y, from += length, to += rowStride_) {
      size_t i = 0;
      for (; i + kPerVector <= length; i += kPerVector) {
        simd::store(to + i, Octets::round(from + i, factor));
      }
      // Its zeros fall on padding, or on what is rounded later.
      if (i < length)
        simd::store(to + i, integer::roundFew<Octets>({from + i, length - i}, factor));
    }
  }

  const Layer& layer_;
  Buffers buffers_;
  Shape in_;
  size_t rowStride_, itemStride_;
  std::vector<Octets::Integer> rounded_;
  /// What an integer of each item is worth.
  std::vector<float> steps_;
  std::vector<Window> windows_;
  Matrix block_;
};

}  // namespace

Matrix layOutIntegers(std::span<const int8_t> weights, std::span<const float> scales, int kernel) {
  const size_t runs = scales.size() * kernel;
  const size_t stored = weights.size() / runs;
  const size_t length = runLength(1, stored);
  if (length == stored) return {weights, scales};
  std::vector<int8_t> lengthened(runs * length);
  for (size_t run = 0; run < runs; ++run) {
    std::copy_n(&weights[run * stored], stored, &lengthened[run * length]);
  }
  return {lengthened, scales};
}

Kernel integerKernel(const Layer& layer, const Buffers& buffers) {
  if (layer.kernel == 1 && layer.stride == 1) return pointwiseKernel(layer, buffers);
  return Convolution(layer, buffers);
}

}  // namespace rgbd
