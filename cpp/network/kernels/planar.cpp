// The convolution is Winograd's F(4, 5) down the columns (Lavin and Gray, "Fast Algorithms for
// Convolutional Neural Networks", 2016): eight products give four rows of a five-row filter, in
// place of twenty. The interpolation points are 0, ±1, ±2, ±½ and infinity.
// It runs in 16-bit integers, two channels to a word, on inputs that are rounded to 10 bits.
#include "network/kernels/planar.h"

#include <array>

#include "network/integer_words.h"

namespace rgbd {
namespace {

using integer::Shorts;
using simd::Floats;
using simd::Halves;
using simd::Ints;
using simd::kLanes;
using simd::load;
using simd::store;

constexpr int kKernel = 5;
constexpr int kOutputs = 6;
constexpr int kBandRows = 4;
constexpr int kPoints = kBandRows + kKernel - 1;
/// `transformInput` can multiply a magnitude by 50.
constexpr int kLargestInput = INT16_MAX / 50;
constexpr int kMostInputs = 64;

/// The filter's columns at each point.
struct Filters {
  /// Ordered by point, pair of input channels, column, output channel. All lanes are alike.
  std::vector<Ints> words;
  /// By point and output channel.
  std::vector<float> scales;
};

/// One output's filter at one point, ordered by input channel and column.
std::vector<double> transformFilter(const Layer& layer, int inputs, int output, int point) {
  // Each row also undoes the factor that makes `transformInput`'s numbers whole.
  constexpr double kTransform[kPoints][kKernel] = {
      {1.0 / 4, 0, 0, 0, 0},
      {-1.0 / 18, -1.0 / 18, -1.0 / 18, -1.0 / 18, -1.0 / 18},
      {-1.0 / 18, 1.0 / 18, -1.0 / 18, 1.0 / 18, -1.0 / 18},
      {1.0 / 360, 2.0 / 360, 4.0 / 360, 8.0 / 360, 16.0 / 360},
      {1.0 / 360, -2.0 / 360, 4.0 / 360, -8.0 / 360, 16.0 / 360},
      {16.0 / 45, 8.0 / 45, 4.0 / 45, 2.0 / 45, 1.0 / 45},
      {16.0 / 45, -8.0 / 45, 4.0 / 45, -2.0 / 45, 1.0 / 45},
      {0, 0, 0, 0, 1.0 / 4}};
  std::vector<double> taps(kKernel * integer::roundUp(inputs, 2));
  for (int tap = 0; tap < inputs * kKernel; ++tap) {
    for (int row = 0; row < kKernel; ++row) {
      const int position = (output * kKernel + row) * kKernel + tap % kKernel;
      taps[tap] += kTransform[point][row] * layer.weights[position * inputs + tap / kKernel];
    }
  }
  return taps;
}

Filters transformFilters(const Layer& layer, int inputs) {
  const size_t wordsAtPoint = kKernel * integer::roundUp(inputs, 2) / 2;
  Filters filters{std::vector<Ints>(kPoints * wordsAtPoint * kOutputs)};
  for (int point = 0; point < kPoints; ++point) {
    for (int output = 0; output < kOutputs; ++output) {
      const std::vector<double> taps = transformFilter(layer, inputs, output, point);
      double total = integer::kLeastPeak;
      double peak = 0;
      for (const double tap : taps) {
        total += std::abs(tap);
        peak = std::max(peak, std::abs(tap));
      }
      // As fine as keeps each weight within 16 bits, and any sum within 32.
      const double step = std::max(peak / INT16_MAX, total / (UINT16_MAX - kKernel * kMostInputs));
      filters.scales.push_back(static_cast<float>(step));
      for (size_t word = 0; word < wordsAtPoint; ++word) {
        const double* tap = &taps[word / kKernel * 2 * kKernel + word % kKernel];
        const std::array pair{static_cast<int16_t>(std::lround(tap[0] / step)),
                              static_cast<int16_t>(std::lround(tap[kKernel] / step))};
        filters.words[(point * wordsAtPoint + word) * kOutputs + output] +=
            std::bit_cast<int32_t>(pair);
      }
    }
  }
  return filters;
}

/// Eight rows of four pixels, at the eight points.
void transformInput(const int32_t* from, size_t fromStride, int32_t* to, size_t toStride) {
  std::array<Halves, kPoints> d;
  for (int row = 0; row < kPoints; ++row) d[row] = load<Halves>(from + row * fromStride);
  const auto storePair = [&](int point, Halves even, Halves odd) {
    store(to + point * toStride, even + odd);
    store(to + (point + 1) * toStride, even - odd);
  };
  const auto times = [](int16_t factor) { return simd::held(Halves{} + factor); };
  store(to, 4 * (d[0] - d[6]) + times(21) * (d[4] - d[2]));
  storePair(1, 4 * (d[2] + d[6]) - times(17) * d[4], 4 * (d[1] + d[5]) - times(17) * d[3]);
  storePair(3, 4 * d[6] + d[2] - times(5) * d[4], 2 * (d[1] - times(5) * d[3] + 4 * d[5]));
  storePair(5, 2 * (d[6] + 4 * d[2] - times(5) * d[4]), 4 * d[1] - times(5) * d[3] + d[5]);
  store(to + 7 * toStride, 4 * (d[7] - d[1]) + times(21) * (d[3] - d[5]));
}

/// Four rows of four pixels, from the eight points.
void transformOutput(const float* from, size_t fromStride, float bias, float* to, size_t toStride) {
  std::array<Floats, kPoints> m;
  for (int point = 0; point < kPoints; ++point) m[point] = load(from + point * fromStride);
  const Floats evenOne = m[1] + m[2] + bias;
  const Floats oddOne = m[1] - m[2] + bias;
  const Floats evenTwo = m[3] + m[4];
  const Floats oddTwo = m[3] - m[4];
  const Floats evenHalf = m[5] + m[6];
  const Floats oddHalf = m[5] - m[6];
  store(to, m[0] + evenOne + evenTwo + evenHalf);
  const auto blend = [](Floats one, float power, Floats two, Floats half) {
    return simd::multiplyAdd(half, simd::splat(1 / power),
                             simd::multiplyAdd(two, simd::splat(power), one));
  };
  store(to + toStride, blend(oddOne, 2, oddTwo, oddHalf));
  store(to + 2 * toStride, blend(evenOne, 4, evenTwo, evenHalf));
  store(to + 3 * toStride, blend(oddOne + m[7], 8, oddTwo, oddHalf));
}

/// A band's rows and the filters, both at one point.
struct Point {
  const int32_t* rows;
  Shape words;
  const Ints* filters;
  std::array<float, kOutputs> scales;
};

/// Filters `Vectors` vectors across, from column `x`. Two outputs at a time is as many sums as an
/// x86 engine keeps in registers; unrolling further makes it spill.
template <int Vectors>
void filterAcross(const Point& point, size_t x, float* products, size_t stride) {
  const Shape in = point.words;
  products += x;
  for (int output = 0; output < kOutputs; output += 2, products += 2 * stride) {
    Ints first[Vectors] = {};
    Ints second[Vectors] = {};
    const Ints* pair = point.filters + output;
    const int32_t* row = point.rows + x;
    for (int channel = 0; channel < in.channels; ++channel, row += in.width) {
#pragma GCC unroll 1
      for (int column = 0; column < kKernel; ++column, pair += kOutputs) {
        for (int v = 0; v < Vectors; ++v) {
          const Ints pixels = load<Ints>(row + column + v * kLanes);
          first[v] = Shorts::addProducts(first[v], pixels, pair[0]);
          second[v] = Shorts::addProducts(second[v], pixels, pair[1]);
        }
      }
    }
    for (int v = 0; v < Vectors; ++v) {
      store(products + v * kLanes, simd::toFloats(first[v]) * point.scales[output]);
      store(products + stride + v * kLanes, simd::toFloats(second[v]) * point.scales[output + 1]);
    }
  }
}

class PlanarConvolution {
 public:
  PlanarConvolution(const Layer& layer, Buffers buffers)
      : buffers_(std::move(buffers)),
        in_(buffers_.inputShapes[0]),
        words_{(in_.channels + 1) / 2, in_.height, in_.width},
        out_(layer.shape),
        filters_(transformFilters(layer, in_.channels)),
        bias_(layer.bias),
        rounded_(words_.count()),
        rows_(size_t{kPoints} * words_.channels * words_.width),
        products_(size_t{kPoints} * kOutputs * out_.width) {}

  void operator()() {
    for (int item = 0; item < buffers_.batch; ++item) {
      const float step = round(buffers_.inputs[0] + item * in_.count());
      for (size_t y = 0; y < static_cast<size_t>(out_.height); y += kBandRows) {
        runBand(&rounded_[y * in_.width], step,
                buffers_.output + item * out_.count() + y * out_.width);
      }
    }
  }

 private:
  /// Returns what an integer is worth.
  float round(const float* planes) {
    const float step = integer::peakOf({planes, in_.count()}) / kLargestInput;
    const Floats factor = simd::splat(1 / step);
    const size_t area = in_.area();
    int32_t* words = rounded_.data();
    for (int channel = 0; channel < in_.channels; channel += 2, planes += 2 * area) {
      // A channel without a partner is taken twice. Its second weights are 0.
      const float* partner = planes + (channel + 1 < in_.channels ? area : 0);
      for (size_t i = 0; i < area; i += kLanes, words += kLanes) {
        store(words, Shorts::roundPairs(planes + i, partner + i, factor));
      }
    }
    return step;
  }

  void runBand(const int32_t* input, float step, float* output) {
    const Shape in = words_;
    const size_t inWidth = in.width;
    const size_t outWidth = out_.width;
    const size_t rowsAtPoint = in.channels * inWidth;
    const size_t productsAtPoint = kOutputs * outWidth;
    int32_t* const rows = rows_.data();
    float* const products = products_.data();

    for (int channel = 0; channel < in.channels; ++channel, input += in.height * inWidth) {
      for (size_t x = 0; x < inWidth; x += kLanes) {
        transformInput(input + x, inWidth, rows + channel * inWidth + x, rowsAtPoint);
      }
    }
    for (size_t index = 0; index < kPoints; ++index) {
      Point point{rows + index * rowsAtPoint, in,
                  &filters_.words[index * kKernel * kOutputs * in.channels]};
      for (size_t channel = 0; channel < kOutputs; ++channel) {
        point.scales[channel] = step * filters_.scales[index * kOutputs + channel];
      }
      float* to = products + index * productsAtPoint;
      size_t x = 0;
      for (; x + 4 * kLanes < outWidth; x += 4 * kLanes) filterAcross<4>(point, x, to, outWidth);
      // The last block may overlap the one before.
      if (outWidth - x <= 3 * kLanes) {
        filterAcross<3>(point, outWidth - 3 * kLanes, to, outWidth);
      } else {
        filterAcross<4>(point, x, to, outWidth);
      }
    }
    for (int channel = 0; channel < kOutputs; ++channel, output += out_.height * outWidth) {
      const float bias = bias_[channel];
      for (size_t x = 0; x < outWidth; x += kLanes) {
        transformOutput(products + channel * outWidth + x, productsAtPoint, bias, output + x,
                        outWidth);
      }
    }
  }

  Buffers buffers_;
  Shape in_, words_, out_;
  Filters filters_;
  std::vector<float> bias_;
  std::vector<int32_t> rounded_, rows_;
  std::vector<float> products_;
};

}  // namespace

bool suitsPlanarConvolution(const Layer& layer) {
  return layer.operation == Operation::Convolve && layer.kernel == kKernel && layer.stride == 1 &&
         layer.padding == 0 && layer.groups == 1 && !layer.relu &&
         layer.shape.channels == kOutputs &&
         layer.weights.size() <= size_t{kOutputs} * kKernel * kKernel * kMostInputs &&
         layer.shape.height % kBandRows == 0 && layer.shape.width % kLanes == 0 &&
         layer.shape.width >= 3 * kLanes;
}

Kernel planarConvolutionKernel(const Layer& layer, const Buffers& buffers) {
  return PlanarConvolution(layer, buffers);
}

Kernel planarPoolingKernel(const Layer& layer, const Buffers& buffers) {
  return [buffers, out = layer.shape] {
    const size_t width = buffers.inputShapes[0].width;
    const size_t channels = out.channels;
    const float* rows = buffers.inputs[0];
    for (size_t plane = 0; plane < buffers.batch * channels; ++plane) {
      float* output = buffers.output + plane / channels * out.count() + plane % channels;
      for (int y = 0; y < out.height; ++y, rows += 2 * width) {
        for (size_t x = 0; x < width; x += kLanes, output += 2 * channels) {
          const Floats columns = load(rows + x) + load(rows + width + x);
          const Floats means = (columns + __builtin_shufflevector(columns, columns, 1, 0, 3, 2)) *
                               simd::splat(0.25f);
          output[0] = means[0];
          output[channels] = means[2];
        }
      }
    }
  };
}

Kernel interleavingKernel(const Buffers& buffers) {
  return [buffers] {
    const Shape shape = buffers.inputShapes[0];
    constexpr size_t kPixelsAtOnce = 256;
    const size_t channels = shape.channels;
    const size_t area = shape.count() / channels;
    float* output = buffers.output;
    for (int item = 0; item < buffers.batch; ++item) {
      const float* planes = buffers.inputs[0] + item * shape.count();
      for (size_t first = 0; first < area; first += kPixelsAtOnce) {
        const size_t end = std::min(first + kPixelsAtOnce, area);
        for (size_t channel = 0; channel < channels; ++channel) {
#pragma GCC unroll 4
          for (size_t pixel = first; pixel < end; ++pixel)
            output[pixel * channels + channel] = planes[channel * area + pixel];
        }
      }
      output += shape.count();
    }
  };
}

}  // namespace rgbd
