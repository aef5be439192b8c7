#include "network/kernels/xnnpack.h"

#include <xnnpack.h>

#include <array>
#include <cmath>

#include "rgbd/error.h"

namespace rgbd {
namespace {

void check(xnn_status status) {
  if (status == xnn_status_out_of_memory) throw std::bad_alloc();
  if (status != xnn_status_success) {
    throw Error(ErrorCode::InvalidWeights, "The weights file has a layer that XNNPACK cannot run.");
  }
}

/// An operator and the scratch memory that it asks for.
struct Operator {
  xnn_operator_t handle = nullptr;
  size_t scratchSize = 0;
  size_t scratchAlignment = 1;
  std::vector<uint8_t> scratchBytes;

  Operator() = default;
  Operator(const Operator&) = delete;
  Operator& operator=(const Operator&) = delete;
  ~Operator() { xnn_delete_operator(handle); }

  void* scratch() {
    scratchBytes.resize(scratchSize + scratchAlignment + XNN_EXTRA_BYTES);
    void* start = scratchBytes.data();
    size_t space = scratchBytes.size();
    return std::align(std::max<size_t>(scratchAlignment, 1), scratchSize, start, space);
  }
};

std::array<size_t, 3> dimensions(int batch, Shape shape) {
  return {static_cast<size_t>(batch), shape.area(), static_cast<size_t>(shape.channels)};
}

void planConvolution(Operator& op, const Layer& layer, const Buffers& buffers) {
  const Shape in = buffers.inputShapes[0];
  const int outputs = layer.shape.channels;
  const int pad = layer.padding;
  // A kernel that covers its whole input is one matrix product over the batch.
  const bool dense =
      pad == 0 && layer.groups == 1 && layer.kernel == in.height && layer.kernel == in.width;
  const Shape view = dense ? Shape{static_cast<int>(in.count()), 1, 1} : in;
  const int kernel = dense ? 1 : layer.kernel;
  const int stride = dense ? 1 : layer.stride;
  check(xnn_create_convolution2d_nhwc_f32(
      pad, pad, pad, pad, kernel, kernel, stride, stride, 1, 1, layer.groups,
      view.channels / layer.groups, outputs / layer.groups, view.channels, outputs,
      layer.weights.data(), layer.bias.data(), layer.relu ? 0 : -INFINITY, INFINITY, 0, nullptr,
      nullptr, &op.handle));
  check(xnn_reshape_convolution2d_nhwc_f32(op.handle, buffers.batch, view.height, view.width,
                                           &op.scratchSize, &op.scratchAlignment, nullptr, nullptr,
                                           nullptr));
  check(
      xnn_setup_convolution2d_nhwc_f32(op.handle, op.scratch(), buffers.inputs[0], buffers.output));
}

void planAverage(Operator& op, int height, int width, const Buffers& buffers) {
  const Shape in = buffers.inputShapes[0];
  check(xnn_create_average_pooling2d_nhwc_f32(0, 0, 0, 0, height, width, height, width, -INFINITY,
                                              INFINITY, 0, &op.handle));
  check(xnn_reshape_average_pooling2d_nhwc_f32(
      op.handle, buffers.batch, in.height, in.width, in.channels, in.channels, in.channels,
      &op.scratchSize, &op.scratchAlignment, nullptr, nullptr, nullptr));
  check(xnn_setup_average_pooling2d_nhwc_f32(op.handle, op.scratch(), buffers.inputs[0],
                                             buffers.output));
}

void planUpsampling(Operator& op, const Layer& layer, const Buffers& buffers) {
  const Shape in = buffers.inputShapes[0];
  check(
      xnn_create_resize_bilinear2d_nhwc_f32(layer.shape.height, layer.shape.width, 0, &op.handle));
  check(xnn_reshape_resize_bilinear2d_nhwc_f32(op.handle, buffers.batch, in.height, in.width,
                                               in.channels, in.channels, in.channels,
                                               &op.scratchSize, &op.scratchAlignment, nullptr));
  check(xnn_setup_resize_bilinear2d_nhwc_f32(op.handle, op.scratch(), buffers.inputs[0],
                                             buffers.output));
}

void planBinary(Operator& op, xnn_binary_operator type, const Buffers& buffers) {
  const auto first = dimensions(buffers.batch, buffers.inputShapes[0]);
  const auto second = dimensions(buffers.batch, buffers.inputShapes[1]);
  check(xnn_create_binary_elementwise_nd(type, xnn_datatype_fp32, nullptr, nullptr, nullptr, 0,
                                         &op.handle));
  check(xnn_reshape_binary_elementwise_nd(op.handle, first.size(), first.data(), second.size(),
                                          second.data(), nullptr));
  check(xnn_setup_binary_elementwise_nd(op.handle, buffers.inputs[0], buffers.inputs[1],
                                        buffers.output));
}

void planUnary(Operator& op, xnn_unary_operator type, const Buffers& buffers) {
  const size_t count = buffers.inputShapes[0].count();
  check(xnn_create_unary_elementwise_nc(type, xnn_datatype_fp32, xnn_datatype_fp32, nullptr,
                                        nullptr, nullptr, 0, &op.handle));
  check(xnn_reshape_unary_elementwise_nc(op.handle, buffers.batch, count, count, count, nullptr));
  check(xnn_setup_unary_elementwise_nc(op.handle, buffers.inputs[0], buffers.output));
}

}  // namespace

Kernel xnnpackKernel(const Layer& layer, const Buffers& buffers) {
  check(xnn_initialize(nullptr));
  const auto op = std::make_shared<Operator>();
  const Shape in = buffers.inputShapes[0];
  switch (layer.operation) {
    case Operation::Convolve:
      planConvolution(*op, layer, buffers);
      break;
    case Operation::Gelu:
      planUnary(*op, xnn_unary_gelu, buffers);
      break;
    case Operation::AveragePool:
      planAverage(*op, 2, 2, buffers);
      break;
    case Operation::Mean:
      planAverage(*op, in.height, in.width, buffers);
      break;
    case Operation::Upsample:
      planUpsampling(*op, layer, buffers);
      break;
    case Operation::Add:
      planBinary(*op, xnn_binary_add, buffers);
      break;
    case Operation::Multiply:
      planBinary(*op, xnn_binary_multiply, buffers);
      break;
    default:
      break;
  }
  return [op] { check(xnn_run_operator(op->handle, nullptr)); };
}

}  // namespace rgbd
