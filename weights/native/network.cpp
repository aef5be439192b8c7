#include "network/network.h"

#include "guard.h"

using namespace rgbd;

/// Runs one graph of a weights file, to compare it with PyTorch. The inputs lie one after another,
/// as do the outputs, each with the channels of a pixel side by side.
extern "C" const char* runGraph(const uint8_t* file, size_t fileSize, const char* name,
                                const float* inputs, float* outputs) {
  return guarded([&] {
    Network network({file, fileSize});
    Runner& runner = network.runner(1, name, Layout::Pixels);
    for (int index = 0; index < network.graph(name).inputCount; ++index) {
      const std::span<float> input = runner.input(index);
      std::copy_n(inputs, input.size(), input.begin());
      inputs += input.size();
    }
    runner.run();
    for (int index = 0; index < runner.outputCount(); ++index) {
      outputs = std::ranges::copy(runner.output(index), outputs).out;
    }
  });
}
