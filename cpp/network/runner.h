#pragma once

#include <functional>

#include "network/kernels/kernel.h"

namespace rgbd {

/// How an input's values are ordered.
enum class Layout : uint8_t {
  /// One channel after another.
  Planes,
  /// The channels of each pixel side by side.
  Pixels,
};

/// A graph planned for one batch size: its operators and buffers are made once and kept.
class Runner {
 public:
  /// Sees a layer's output for the first item of the batch, plane by plane.
  using Observer = std::function<void(const Layer& layer, std::span<const float> planes)>;

  /// The graph must outlive the runner. Its inputs after the first are always in pixels.
  Runner(const LayerGraph& graph, int batch, Layout firstInput);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// Where an input goes, for one item of the batch. Running leaves it unchanged.
  std::span<float> input(int index = 0, int item = 0);

  void run(const Observer& observe = {});

  int outputCount() const { return static_cast<int>(graph_.outputs.size()); }

  /// An output, in pixels, for one item of the batch.
  std::span<const float> output(int index = 0, int item = 0) const;

 private:
  class Planner;

  /// A layer's output.
  struct Value {
    float* data = nullptr;
    Layout layout = Layout::Pixels;
    std::vector<Kernel> kernels;
  };

  std::span<float> valueOf(int layer, int item) const;

  const LayerGraph& graph_;
  std::vector<std::vector<Line>> memory_;
  std::vector<Value> values_;
};

}  // namespace rgbd
