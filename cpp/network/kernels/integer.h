// Dense layers and convolutions whose weights are integers. Their inputs are rounded to 8 bits.
#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

/// The weights of a dense layer or a convolution, laid out for `integerKernel`. They are ordered by
/// output channel, row, column, input channel.
integer::Matrix<integer::Octets> layOutIntegers(std::span<const int8_t> weights,
                                                std::span<const float> scales, int kernel);

/// Where an output reads one pixel, each pixel has a scale of its own. Otherwise each item has one.
Kernel integerKernel(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
