#pragma once

#include <map>
#include <string_view>

#include "network/network.h"
#include "picture/picture.h"

namespace rgbd {

/// A method's own steps, switched on or off by name.
using Switches = std::map<std::string, bool, std::less<>>;

/// What a method works from.
class MethodInput {
 public:
  explicit MethodInput(const Picture& picture, Network* network = nullptr, Switches switches = {})
      : picture_(picture), network_(network), switches_(std::move(switches)) {}

  const Picture& picture() const { return picture_; }
  const Scene& scene() const { return picture_.scene(); }
  const Regions& fineRegions() const { return picture_.fineRegions(); }

  /// Throws InvalidWeights if none was given.
  Network& network() const;

  /// A step is on unless it was switched off.
  bool isOn(std::string_view step) const;

 private:
  const Picture& picture_;
  Network* network_;
  Switches switches_;
};

enum Trait : uint8_t {
  kNeedsDepth = 1,
  /// Laplacian propagation is part of the method, and so on by default.
  kPropagates = 2,
  /// The map is a probability that can say "nothing": it is never stretched, and it is enlarged
  /// along the photo's edges. Other methods' final maps span 0..1 by definition.
  kCalibrated = 4,
};

struct Method {
  std::string_view name;
  /// Returns a map of the scene's size, from 0 to 1.
  Map (*detect)(MethodInput&);
  int traits = 0;
  /// The steps that can be switched off.
  std::span<const std::string_view> steps;

  bool has(Trait trait) const { return (traits & trait) != 0; }

  /// Throws InvalidArgument, with the steps that there are, for a switch of any other name.
  void checkSwitches(const Switches& switches) const;
};

}  // namespace rgbd
