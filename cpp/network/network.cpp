#include "network/network.h"

#include <atomic>

#include "rgbd/error.h"

namespace rgbd {
namespace {

int nextSerial() {
  static std::atomic<int> count;
  return ++count;
}

Error misfit(const std::string& method) {
  return {ErrorCode::InvalidWeights,
          "The weights file's input or output does not have the shape that " + method + " needs."};
}

}  // namespace

Network::Network(Bytes file) : model_(parseModel(file)), serial_(nextSerial()) {}

const LayerGraph& Network::graph(std::string_view name) const {
  const auto found = model_.graphs.find(name);
  if (found == model_.graphs.end()) throw misfit(method());
  return found->second;
}

void Network::expectShapes(const std::vector<Shape>& inputs, const std::vector<Shape>& outputs,
                           std::string_view name) const {
  const LayerGraph& found = graph(name);
  const auto shapeOf = [&](int layer) { return found.layers[layer].shape; };
  if (!std::ranges::equal(inputs, std::span(found.layers).first(found.inputCount), {}, {},
                          &Layer::shape) ||
      !std::ranges::equal(outputs, found.outputs, {}, {}, shapeOf)) {
    throw misfit(method());
  }
}

Runner& Network::runner(int batch, std::string_view name, Layout firstInput) {
  const LayerGraph& found = graph(name);
  return runners_.try_emplace({&found, batch, firstInput}, found, batch, firstInput).first->second;
}

}  // namespace rgbd
