// Deep Fusion one stage at a time, with what each stage holds along the way.
#pragma once

#include "network/network.h"
#include "regions/propagation.h"

namespace rgbd::explain {

/// A cue that is off has its feature vectors set to zero.
struct Cues {
  bool depth = true;
  bool border = true;
  bool compactness = true;
};

/// The network's probability for each of the 1,024 regions; 0 for an empty one.
std::vector<float> classifyRegions(Network& network, const Regions& regions, Cues cues);

/// Deep Fusion as far as its network's output, and what the rest will run with.
struct Classification {
  std::span<const int> borderRegions;
  std::vector<float> probabilities;
  PropagationSettings settings;
};

Classification classifyScene(Network& network, const Regions& regions);

struct Activation {
  std::string name;
  Shape shape;
  /// Plane by plane.
  std::vector<float> values;
};

/// One region's features, and then every layer's output for them.
std::vector<Activation> traceNetwork(Network& network, const Regions& regions, int region,
                                     Cues cues);

struct Iteration {
  std::vector<float> scores;
  double residual = 0;
};

struct PropagationTrace {
  Band seedBand;
  std::vector<Seed> seeds;
  std::vector<Iteration> iterations;
  Band shareBand;
  /// Each region's value in the finished map.
  std::vector<float> saliency;
};

PropagationTrace tracePropagation(const Regions& regions, std::span<const float> probabilities,
                                  const PropagationSettings& settings);

struct Edge {
  int region = 0;
  double affinity = 0;
};

/// A region's links in the graph that propagation uses.
std::vector<Edge> edgesOf(const Regions& regions, int region, const PropagationSettings& settings);

}  // namespace rgbd::explain
