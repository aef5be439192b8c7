#include "pipeline/detect.h"

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/values.h"
#include "outputs/enlarge.h"
#include "regions/propagation.h"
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
}

}  // namespace

Map detectInScene(const Method& method, const Picture& picture, const DetectOptions& options) {
  const Scene& scene = picture.scene();
  method.checkSwitches(options.switches);
  checkNeeds(method, scene, options);
  if (!method.has(kCalibrated) && isFeatureless(scene)) return {scene.size(), 0};

  stopwatch::lap("scene");
  MethodInput input(picture, options.network, options.switches);
  Map map = method.detect(input);
  stopwatch::lap("method");
  if (options.propagate.value_or(method.has(kPropagates))) {
    map = propagate(input.fineRegions(), map);
    if (!method.has(kCalibrated)) stretch(map.pixels());
    stopwatch::lap("propagation");
  }
  return map;
}

void detect(const Method& method, const Picture& picture, const DetectOptions& options, Size size,
            const RowSink& sink) {
  stopwatch::lap("input");
  const Map map = detectInScene(method, picture, options);
  const RowSink solid = withinSolid(picture.photo(), size, sink);
  if (method.has(kCalibrated)) {
    enlargeAlongEdges(map, picture.scene(), picture.photo(), size, solid);
  } else {
    resizeRows(map, size, solid);
  }
  stopwatch::lap("enlarging");
}

Map detect(const Method& method, const Picture& picture, const DetectOptions& options) {
  Map map(picture.size());
  detect(method, picture, options, picture.size(), writeInto(map));
  return map;
}

}  // namespace rgbd
