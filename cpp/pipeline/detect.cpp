#include "pipeline/detect.h"

#include "base/stopwatch.h"
#include "base/values.h"
#include "outputs/enlarge.h"
#include "regions/propagation.h"
#include "rgbd/error.h"
#include "scene/featureless.h"
#include "scene/transparency.h"

namespace rgbd {
namespace {

void checkNeeds(const Method& method, const Scene& scene, const DetectOptions& options) {
  const std::string name(method.name);
  if (method.has(kNeedsDepth) && !scene.hasDepth()) {
    throw Error(ErrorCode::DepthRequired,
                "The method " + name + " needs depth. Give a depth map, or use pixel-fusion.");
  }
  if (options.network != nullptr && options.network->method() != name) {
    throw Error(ErrorCode::InvalidWeights, "These weights are for " + options.network->method() +
                                               ", not " + name + ". Choose that method.");
  }
  if (!options.choice.empty() && !method.has(kTakesChoice)) {
    throw Error(ErrorCode::InvalidArgument,
                "The method " + name + " takes no box or points. Use semantic-fusion.");
  }
}

/// What a method finds, at the scene's size.
struct SceneMap {
  Map map;
  std::optional<float> confidence;
};

SceneMap runMethod(const Method& method, const Picture& picture, const DetectOptions& options) {
  const Scene& scene = picture.scene();
  method.checkSwitches(options.switches);
  checkNeeds(method, scene, options);
  if (!method.has(kCalibrated) && isFeatureless(scene)) return {{scene.size(), 0}};

  stopwatch::lap("scene");
  MethodInput input(picture, options);
  Map map = method.detect(input);
  std::optional<float> confidence;
  if (method.confidence != nullptr) confidence = method.confidence(input, map);
  stopwatch::lap("method");
  if (options.propagate.value_or(method.has(kPropagates))) {
    map = propagate(input.fineRegions(), map);
    if (!method.has(kCalibrated)) stretch(map.pixels());
    stopwatch::lap("propagation");
  }
  enforce(input.choice(), map);
  return {std::move(map), confidence};
}

}  // namespace

Map detectInScene(const Method& method, const Picture& picture, const DetectOptions& options) {
  return runMethod(method, picture, options).map;
}

Findings detect(const Method& method, const Picture& picture, const DetectOptions& options,
                Size size, const RowSink& sink, const Previous& previous) {
  stopwatch::lap("input");
  Frame frame(picture, options.choice, previous);
  DetectOptions asked = options;
  asked.choice = frame.choice();
  auto [map, confidence] = frame.hasLostObject() ? SceneMap{{frame.picture().scene().size(), 0}, 0}
                                                 : runMethod(method, frame.picture(), asked);
  frame.steady(map);
  stopwatch::lap("steadying");
  const RowSink pinned = pinningPoints(toShares(options.choice, picture.size()), size, sink);
  const RowSink solid = withinSolid(picture.photo(), size, pinned);
  if (method.has(kCalibrated)) {
    enlargeAlongEdges(map, frame.picture().scene(), picture.photo(), size, solid);
  } else {
    resizeRows(map, size, solid);
  }
  stopwatch::lap("enlarging");
  return {confidence, std::move(frame).handOn(map)};
}

Map detect(const Method& method, const Picture& picture, const DetectOptions& options) {
  Map map(picture.size());
  detect(method, picture, options, picture.size(), writeInto(map));
  return map;
}

}  // namespace rgbd
