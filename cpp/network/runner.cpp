// XNNPACK's subgraph interface could not hold our own kernels, and in Node it took half as long
// again for DINOv2's blocks. So its operators are planned here.
#include "network/runner.h"

#include "base/stopwatch.h"
#include "network/kernels/attention.h"
#include "network/kernels/depthwise.h"
#include "network/kernels/integer.h"
#include "network/kernels/pixel.h"
#include "network/kernels/planar.h"
#include "network/kernels/xnnpack.h"

namespace rgbd {
namespace {

/// Lends out buffers and takes them back, so that layers reuse memory that is still in cache.
class BufferPool {
 public:
  explicit BufferPool(std::vector<std::vector<Line>>& memory) : memory_(memory) {}

  float* take(size_t count) {
    const size_t lines = count / Line::kFloats + 3;  // With room for XNNPACK to read past the end.
    for (auto buffer = free_.rbegin(); buffer != free_.rend(); ++buffer) {
      if (memory_[*buffer].size() < lines) continue;
      float* data = start(*buffer);
      free_.erase(std::next(buffer).base());
      return data;
    }
    memory_.emplace_back(lines);
    return start(memory_.size() - 1);
  }

  void giveBack(const float* data) {
    for (size_t buffer = 0; buffer < memory_.size(); ++buffer) {
      const bool isFree = std::ranges::find(free_, buffer) != free_.end();
      if (start(buffer) == data && !isFree) free_.push_back(buffer);
    }
  }

 private:
  float* start(size_t buffer) { return reinterpret_cast<float*>(memory_[buffer].data()); }

  std::vector<std::vector<Line>>& memory_;
  std::vector<size_t> free_;
};

struct KernelChoice {
  Kernel (*make)(const Layer&, const Buffers&);
  Layout reads = Layout::Pixels;
  Layout writes = Layout::Pixels;
};

KernelChoice chooseForPixels(const Layer& layer, Shape input) {
  if (!layer.integers.empty()) return {integerKernel};
  switch (layer.operation) {
    case Operation::Attention:
      return {attentionKernel};
    case Operation::Sigmoid:
      return {sigmoidKernel};
    case Operation::Norm:
      return {normKernel};
    case Operation::Embed:
      return {embedKernel};
    case Operation::Patches:
      return {patchesKernel};
    case Operation::Shuffle:
      return {shuffleKernel};
    case Operation::Concatenate:
      return {concatenateKernel};
    default:
      return {suitsDepthwiseConvolution(layer, input) ? depthwiseConvolutionKernel : xnnpackKernel};
  }
}

/// What is in planes stays so for as long as planar kernels can take it on.
KernelChoice chooseKernel(const Layer& layer, Shape input, Layout layout, bool isOutput) {
  if (layout == Layout::Pixels) return chooseForPixels(layer, input);
  if (layer.operation == Operation::AveragePool && input.width % 4 == 0 && input.height % 2 == 0) {
    return {planarPoolingKernel, Layout::Planes, Layout::Pixels};
  }
  if (!isOutput && suitsPlanarConvolution(layer)) {
    return {planarConvolutionKernel, Layout::Planes, Layout::Planes};
  }
  if (!isOutput && layer.operation == Operation::Sigmoid) {
    return {sigmoidKernel, Layout::Planes, Layout::Planes};
  }
  return chooseForPixels(layer, input);
}

std::vector<float> toPlanes(const float* values, Shape shape, Layout layout) {
  if (layout == Layout::Planes) return {values, values + shape.count()};
  std::vector<float> planes(shape.count());
  for (size_t pixel = 0; pixel < shape.area(); ++pixel) {
    for (int channel = 0; channel < shape.channels; ++channel)
      planes[channel * shape.area() + pixel] = *values++;
  }
  return planes;
}

}  // namespace

/// Gives each layer its kernel and its buffers, and frees them after their last reader.
class Runner::Planner {
 public:
  Planner(Runner& runner, int batch)
      : graph_(runner.graph_),
        values_(runner.values_),
        batch_(batch),
        pool_(runner.memory_),
        lastReader_(graph_.layers.size()) {
    for (int index = 0; index < std::ssize(graph_.layers); ++index) {
      for (const int input : graph_.layers[index].inputs) lastReader_[input] = index;
    }
  }

  Value planInput(int index, Layout layout) { return {take(index), layout, {}}; }

  Value planLayer(int index) {
    const Layer& layer = graph_.layers[index];
    const int first = layer.inputs[0];
    const KernelChoice choice =
        chooseKernel(layer, shapeOf(first), values_[first].layout, isOutput(index));
    Value value{take(index), choice.writes, {}};

    std::vector<const float*> spent;
    Buffers buffers{batch_, {}, {}, value.data};
    for (const int input : layer.inputs) {
      const Shape shape = shapeOf(input);
      const float* data = values_[input].data;
      if (endsAt(input, index)) spent.push_back(data);
      if (values_[input].layout != choice.reads) {
        float* interleaved = take(input);
        value.kernels.push_back(interleavingKernel({batch_, {shape}, {data}, interleaved}));
        data = interleaved;
        spent.push_back(data);
      }
      buffers.inputShapes.push_back(shape);
      buffers.inputs.push_back(data);
    }
    value.kernels.push_back(choice.make(layer, buffers));
    for (const float* data : spent) pool_.giveBack(data);
    return value;
  }

 private:
  Shape shapeOf(int layer) const { return graph_.layers[layer].shape; }
  float* take(int layer) { return pool_.take(batch_ * shapeOf(layer).count()); }
  bool isOutput(int layer) const { return std::ranges::count(graph_.outputs, layer) > 0; }

  bool endsAt(int layer, int reader) const {
    return lastReader_[layer] == reader && layer >= graph_.inputCount && !isOutput(layer);
  }

  const LayerGraph& graph_;
  const std::vector<Value>& values_;
  int batch_;
  BufferPool pool_;
  std::vector<int> lastReader_;
};

Runner::Runner(const LayerGraph& graph, int batch, Layout firstInput) : graph_(graph) {
  Planner planner(*this, batch);
  for (int index = 0; index < graph.inputCount; ++index) {
    values_.push_back(planner.planInput(index, index == 0 ? firstInput : Layout::Pixels));
  }
  for (int index = graph.inputCount; index < std::ssize(graph.layers); ++index) {
    values_.push_back(planner.planLayer(index));
  }
}

std::span<float> Runner::valueOf(int layer, int item) const {
  const size_t count = graph_.layers[layer].shape.count();
  return {values_[layer].data + item * count, count};
}

std::span<float> Runner::input(int index, int item) { return valueOf(index, item); }

std::span<const float> Runner::output(int index, int item) const {
  return valueOf(graph_.outputs[index], item);
}

void Runner::run(const Observer& observe) {
  stopwatch::lap("features");
  for (size_t index = graph_.inputCount; index < values_.size(); ++index) {
    const Value& value = values_[index];
    for (const Kernel& kernel : value.kernels) kernel();
    if (!observe) continue;

    const Layer& layer = graph_.layers[index];
    observe(layer, toPlanes(value.data, layer.shape, value.layout));
  }
  stopwatch::lap("network");
}

}  // namespace rgbd
