#pragma once

#include <string_view>

#include "methods/choice.h"
#include "network/network.h"
#include "picture/picture.h"

namespace rgbd {

/// What a method works from.
class MethodInput {
 public:
  /// Throws InvalidArgument if the choice does not fit the picture.
  explicit MethodInput(const Picture& picture, DetectOptions options = {})
      : picture_(picture),
        options_(std::move(options)),
        choice_(toShares(options_.choice, picture.size())) {}

  const Picture& picture() const { return picture_; }
  const Scene& scene() const { return picture_.scene(); }
  const Regions& fineRegions() const { return picture_.fineRegions(); }

  /// In shares of the picture's sides.
  const Choice& choice() const { return choice_; }

  /// Each throws InvalidWeights if none was given.
  Network& network() const;
  Network& backbone() const;

  /// A step is on unless it was switched off.
  bool isOn(std::string_view step) const;

 private:
  const Picture& picture_;
  DetectOptions options_;
  Choice choice_;
};

enum Trait : uint8_t {
  kNeedsDepth = 1,
  /// Laplacian propagation is part of the method, and so on by default.
  kPropagates = 2,
  /// The map is a probability that can say "nothing": it is never stretched, and it is enlarged
  /// along the photo's edges. Other methods' final maps span 0..1 by definition.
  kCalibrated = 4,
  kTakesChoice = 8,
};

struct Method {
  std::string_view name;
  /// Returns a map of the scene's size, from 0 to 1.
  Map (*detect)(MethodInput&);
  int traits = 0;
  /// The steps that can be switched off.
  std::span<const std::string_view> steps;
  /// The file in weights/ that holds its network. Empty if it has none.
  std::string_view weightsFile;
  /// The file of a frozen network that its own builds on.
  std::string_view backboneFile;
  /// The expected overlap of its map with the true object. Null if it cannot tell.
  float (*confidence)(MethodInput&, const Map&) = nullptr;

  bool has(Trait trait) const { return (traits & trait) != 0; }

  /// Throws InvalidArgument, with the steps that there are, for a switch of any other name.
  void checkSwitches(const Switches& switches) const;
};

}  // namespace rgbd
