#include "network/dense_step.h"

namespace rgbd {

Step denseStep(const Layer& layer, const Buffers& buffers) {
  using integer::kPanel;
  const size_t inputs = buffers.inputShapes[0].channels;
  const size_t outputs = layer.shape.channels;
  return [&layer, inputs, outputs, pixels = buffers.batch * layer.shape.area(),
          from = buffers.inputs[0], to = buffers.output,
          panel = integer::Matrix<integer::Octets>(kPanel, inputs)]() mutable {
    for (size_t pixel = 0; pixel < pixels; pixel += kPanel) {
      const size_t count = std::min(kPanel, pixels - pixel);
      panel.round(0, {from + pixel * inputs, inputs, count}, INT8_MAX);
      panel.multiply(layer.integers, layer.bias, {to + pixel * outputs, outputs, count});
    }
  };
}

}  // namespace rgbd
