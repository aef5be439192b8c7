#pragma once

#include <map>

#include "network/runner.h"

namespace rgbd {

/// Trained weights, ready to run. One thread at a time may use them.
class Network {
 public:
  /// The name of the graph in a file that has only one.
  static constexpr std::string_view kForward = "forward";

  /// Throws InvalidWeights unless the bytes are a whole weights file.
  explicit Network(Bytes file);

  const std::string& method() const { return model_.method; }

  /// No other network has had this number, so results can be kept under it.
  int serial() const { return serial_; }

  /// Throws InvalidWeights if there is none of this name.
  const LayerGraph& graph(std::string_view name = kForward) const;

  /// Throws InvalidWeights unless the graph has these shapes.
  void expectShapes(const std::vector<Shape>& inputs, const std::vector<Shape>& outputs,
                    std::string_view name = kForward) const;

  /// Planned on first use.
  Runner& runner(int batch = 1, std::string_view name = kForward,
                 Layout firstInput = Layout::Planes);

 private:
  Model model_;
  int serial_;
  std::map<std::tuple<const LayerGraph*, int, Layout>, Runner> runners_;
};

}  // namespace rgbd
