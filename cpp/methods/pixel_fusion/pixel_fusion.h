#pragma once

#include "methods/method.h"

namespace rgbd::pixel_fusion {

constexpr int kInputPlanes = 5;

/// Writes the network's input at `size`, pixel by pixel: red, green, blue and nearness, each from
/// −1 to 1, and a 1. Without depth the last two are 0.
void writeInput(const Scene& scene, Size size, std::span<float> input);

/// Only the first three of each pixel's values.
void writeColors(const Scene& scene, Size size, std::span<float> input);

/// One plane of log-odds, as a map of `size`.
Map toProbabilities(std::span<const float> logits, Shape shape, Size size);

/// The probability of each pixel being salient, at the scene's size.
Map detect(MethodInput& input);

float confidence(MethodInput& input, const Map& map);

}  // namespace rgbd::pixel_fusion
