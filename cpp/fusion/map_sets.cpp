#include "fusion/map_sets.h"

#include "base/simd.h"
#include "base/values.h"
#include "methods/deep_fusion/features.h"
#include "rgbd/error.h"
#include "scene/featureless.h"

namespace rgbd::fusion {
namespace {

constexpr MapSet kFundamental{"fundamental", kFundamentalMaps};
constexpr MapSet kSophisticated{"sophisticated", kSophisticatedMaps};

/// Those of `names` that are not among `others`, in quotes.
std::string listOutside(const auto& names, const auto& others) {
  std::string list;
  for (const auto& name : names) {
    if (std::ranges::find(others, name) != others.end()) continue;
    list.append(list.empty() ? "\"" : ", \"").append(name).append("\"");
  }
  return list;
}

float sumOf(std::span<const float> values) {
  simd::Floats total{};
  for (size_t i = 0; i < values.size(); i += simd::kLanes) total += simd::load(&values[i]);
  return simd::sum(total);
}

}  // namespace

MapSet findMapSet(std::span<const std::string> names) {
  const bool isFundamental = std::ranges::find_first_of(names, kFundamentalMaps) != names.end();
  const MapSet set = isFundamental ? kFundamental : kSophisticated;
  const std::string missing = listOutside(set.maps, names);
  const std::string unknown = listOutside(names, set.maps);
  if (missing.empty() && unknown.empty()) return set;
  throw Error(ErrorCode::InvalidArgument,
              "crf and cnn are trained for the seven fundamental maps and for the maps of the six "
              "untrained methods." +
                  (missing.empty() ? "" : " Add " + missing + ".") +
                  (unknown.empty() ? "" : " Leave out " + unknown + ".") +
                  " Or use linear or mca, which take any maps.");
}

std::vector<Map> fundamentalMaps(const Scene& scene) {
  using deep_fusion::Border, deep_fusion::Compactness, deep_fusion::kRegions;
  if (!scene.hasDepth()) {
    throw Error(ErrorCode::DepthRequired, "The fundamental maps need depth. Give a depth map.");
  }
  const Regions regions = slic(scene, kFineRegions);
  Map sums({kRegions, std::size(kFundamentalMaps)}, 0);
  if (!isFeatureless(scene)) {
    std::array<float, deep_fusion::kFeatureSize> planes;
    for (int region = 0; region < kRegions; ++region) {
      // An empty region has no pixels to show on, and must not set the scale.
      const bool isEmpty = regions.area[region] == 0;
      deep_fusion::writeFeatures(regions, isEmpty ? regions.labels[0] : region, planes);
      std::span<const float> rest = planes;
      for (int vector = 0; vector < sums.height(); ++vector) {
        const size_t length = vector < Border ? kRegions : kRegions / 2;
        sums(region, vector) = sumOf(rest.first(length)) * (vector == Compactness ? -1.0f : 1.0f);
        rest = rest.subspan(length);
      }
    }
  }

  std::vector<Map> maps;
  for (int vector = 0; vector < sums.height(); ++vector) {
    const std::span<float> scores(sums.row(vector), kRegions);
    stretch(scores);
    maps.push_back(paintRegions(regions, scores));
  }
  return maps;
}

}  // namespace rgbd::fusion
