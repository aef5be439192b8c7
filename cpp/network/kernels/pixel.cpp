#include "network/kernels/pixel.h"

#include <cmath>

namespace rgbd {
namespace {

using simd::Floats;
using simd::kLanes;

/// A minimax fit of a ratio of polynomials, true to within 5e-5. It needs no exponential.
Floats sigmoid(Floats x) {
  constexpr float kReach = 10;
  x = simd::clamp(x, -kReach, kReach);
  const Floats square = x * x;
  Floats above = simd::multiplyAdd(square, simd::splat(0.012954483f), simd::splat(8.0482991f));
  above = simd::multiplyAdd(above, square, simd::splat(316.42021f));
  const Floats below =
      simd::multiplyAdd(square + simd::splat(137.51178f), square, simd::splat(1265.9212f));
  return simd::multiplyAdd(above / below, x, simd::splat(0.5f));
}

/// Buffers end on whole vectors.
void writeSigmoids(const float* from, size_t count, float* to) {
  for (size_t i = 0; i < count; i += kLanes) simd::store(to + i, sigmoid(simd::load(from + i)));
}

void normalize(const float* from, int channels, float* to) {
  constexpr float kLeastVariance = 1e-6f;
  Floats sums{};
  for (int i = 0; i < channels; i += kLanes) sums += simd::load(from + i);
  const float mean = simd::sum(sums) / static_cast<float>(channels);
  Floats squares{};
  for (int i = 0; i < channels; i += kLanes) {
    const Floats offset = simd::load(from + i) - mean;
    squares += offset * offset;
  }
  const float gain =
      1 / std::sqrt(simd::sum(squares) / static_cast<float>(channels) + kLeastVariance);
  for (int i = 0; i < channels; i += kLanes)
    simd::store(to + i, (simd::load(from + i) - mean) * gain);
}

}  // namespace

Kernel sigmoidKernel(const Layer& layer, const Buffers& buffers) {
  return [from = buffers.inputs[0], to = buffers.output,
          count = buffers.batch * layer.shape.count()] { writeSigmoids(from, count, to); };
}

Kernel normKernel(const Layer& layer, const Buffers& buffers) {
  return [from = buffers.inputs[0], to = buffers.output, channels = layer.shape.channels,
          count = buffers.batch * layer.shape.count()] {
    for (size_t i = 0; i < count; i += channels) normalize(from + i, channels, to + i);
  };
}

Kernel embedKernel(const Layer& layer, const Buffers& buffers) {
  return [&layer, batch = buffers.batch, from = buffers.inputs[0], to = buffers.output] {
    const std::span<const float> positions = layer.weights;
    const size_t channels = layer.shape.channels;
    const float* patch = from;
    float* token = to;
    for (int item = 0; item < batch; ++item) {
      token = std::copy_n(positions.begin(), channels, token);
      for (const float position : positions.subspan(channels)) *token++ = *patch++ + position;
    }
  };
}

Kernel patchesKernel(const Layer& layer, const Buffers& buffers) {
  return
      [shape = layer.shape, batch = buffers.batch, from = buffers.inputs[0], to = buffers.output] {
        for (size_t item = 0; item < static_cast<size_t>(batch); ++item) {
          const size_t first = item * shape.count();
          std::copy_n(from + first + (item + 1) * shape.channels, shape.count(), to + first);
        }
      };
}

Kernel shuffleKernel(const Layer& layer, const Buffers& buffers) {
  return
      [in = buffers.inputShapes[0], rows = static_cast<size_t>(buffers.batch) * layer.shape.height,
       from = buffers.inputs[0], to = buffers.output] {
        const size_t half = in.channels / 2;
        float* pair = to;
        for (size_t row = 0; row < rows; ++row) {
          const float* source = from + row / 2 * in.width * in.channels + row % 2 * half;
          for (int x = 0; x < in.width; ++x, source += in.channels)
            pair = std::copy_n(source, half, pair);
        }
      };
}

Kernel concatenateKernel(const Layer& layer, const Buffers& buffers) {
  return [pixels = buffers.batch * layer.shape.area(), shapes = buffers.inputShapes,
          inputs = buffers.inputs, to = buffers.output] {
    float* next = to;
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
      for (size_t i = 0; i < inputs.size(); ++i) {
        next = std::copy_n(inputs[i] + pixel * shapes[i].channels, shapes[i].channels, next);
      }
    }
  };
}

}  // namespace rgbd
