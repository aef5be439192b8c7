// The two sequences that describe a region, after He et al., "SuperCNN: A Superpixelwise
// Convolutional Neural Network for Salient Object Detection", 2015.
#pragma once

#include "network/model.h"
#include "regions/regions.h"

namespace rgbd::s_cnn {

/// About how many regions each scale has.
constexpr int kScales[] = {128, 256, 512};

/// Both sequences have this length at every scale, so that one network serves all.
constexpr int kLength = 256;

/// The runner's kernels are square, so a sequence is folded: four elements to a pixel, and the
/// pixels in Z order. A 2×2 convolution of stride 2 then runs along it, four pixels at a time.
constexpr Shape kUniqueness{4 * 3, 8, 8};
constexpr Shape kDistribution{4 * 2, 8, 8};

/// Where an element of a sequence lies once it is folded.
int foldedPlace(int element);

Regions cutAtScale(const Scene& scene, int count);

/// Writes a region's sequences, folded. They run through all regions at even steps, from the
/// closest to the farthest. No region may be empty.
///
/// - Uniqueness: area × closeness in place × the difference in L, a and b.
/// - Distribution: area × likeness in colour × the distance in x and y.
void writeSequences(const Regions& regions, int region, std::span<float> uniqueness,
                    std::span<float> distribution);

}  // namespace rgbd::s_cnn
