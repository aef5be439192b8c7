#include "fusion/fuse.h"

#include "fusion/map_sets.h"
#include "fusion/trained.h"
#include "fusion/untrained.h"
#include "rgbd/error.h"

namespace rgbd::fusion {
namespace {

void checkSizes(std::span<const std::string> names, std::span<const MapRows> maps) {
  for (size_t i = 1; i < maps.size(); ++i) {
    if (maps[i].size() == maps[0].size()) continue;
    throw Error(ErrorCode::SizeMismatch,
                "The map \"" + names[i] + "\" is " + maps[i].size().text() + " but \"" + names[0] +
                    "\" is " + maps[0].size().text() + ". Give maps of one size.");
  }
}

void checkWeights(const std::string& needed, const Network* network) {
  const std::string given = network != nullptr ? network->method() : "";
  if (given == needed) return;
  throw Error(ErrorCode::InvalidWeights,
              needed.empty() ? "This fusion takes no weights. Leave them out, or use crf or cnn."
                             : "This fusion needs weights for " + needed +
                                   (given.empty() ? "." : ", not " + given + "."));
}

}  // namespace

std::string weightsNameFor(std::string_view method, std::span<const std::string> names) {
  if (names.empty()) {
    throw Error(ErrorCode::InvalidArgument, "There are no maps to fuse. Give them keyed by name.");
  }
  if (method == "linear" || method == "mca") return "";
  if (method == "crf" || method == "cnn") {
    return std::string(method).append("-").append(findMapSet(names).name);
  }
  throw Error(ErrorCode::InvalidArgument, "There is no fusion \"" + std::string(method) +
                                              "\". Choose one of linear, mca, crf, cnn.");
}

void fuse(std::string_view method, std::span<const std::string> names,
          std::span<const MapRows> maps, Network* network, const RowSink& sink) {
  checkWeights(weightsNameFor(method, names), network);
  checkSizes(names, maps);
  if (method == "linear") return fuseLinear(maps, sink);
  if (method == "mca") return fuseMca(maps, sink);

  const Size size = maps.front().size();
  std::vector<Map> ordered;
  for (const std::string_view name : findMapSet(names).maps) {
    const MapRows& map = maps[std::ranges::find(names, name) - names.begin()];
    ordered.push_back(map.resized(workingSize(size)));
  }
  resizeRows(method == "crf" ? fuseCrf(ordered, *network) : fuseCnn(ordered, *network), size, sink);
}

}  // namespace rgbd::fusion
