#include "pipeline/methods.h"

#include "methods/acsd/acsd.h"
#include "methods/bsca/bsca.h"
#include "methods/deep_fusion/deep_fusion.h"
#include "methods/gp/gp.h"
#include "methods/lbe/lbe.h"
#include "methods/legs/legs.h"
#include "methods/lmh/lmh.h"
#include "methods/mb_plus/mb_plus.h"
#include "methods/pixel_fusion/pixel_fusion.h"
#include "methods/s_cnn/s_cnn.h"
#include "methods/semantic_fusion/semantic_fusion.h"
#include "rgbd/error.h"

namespace rgbd {
namespace {

/// The default comes first.
constexpr Method kMethods[] = {
    {.name = "pixel-fusion",
     .detect = pixel_fusion::detect,
     .traits = kCalibrated,
     .weightsFile = "pixel-fusion.safetensors",
     .confidence = pixel_fusion::confidence},
    {.name = "semantic-fusion",
     .detect = semantic_fusion::detect,
     .traits = kCalibrated | kTakesChoice,
     .weightsFile = "semantic-fusion.safetensors",
     .backboneFile = "dinov2-small.safetensors",
     .confidence = semantic_fusion::confidence},
    {.name = "deep-fusion",
     .detect = deep_fusion::detect,
     .traits = kNeedsDepth | kPropagates,
     .weightsFile = "deep-fusion.safetensors"},
    {"lbe", lbe::detect, kNeedsDepth, lbe::kSteps},
    {"acsd", acsd::detect, kNeedsDepth, acsd::kSteps},
    {"gp", gp::detect, kNeedsDepth, gp::kSteps},
    {"lmh", lmh::detect, kNeedsDepth, lmh::kSteps},
    {"mb+", mb_plus::detect, 0, mb_plus::kSteps},
    {"bsca", bsca::detect, 0, bsca::kSteps},
    {"s-cnn", s_cnn::detect, 0, s_cnn::kSteps, "s-cnn.safetensors"},
    {"legs", legs::detect, 0, legs::kSteps, "legs.safetensors"},
};

}  // namespace

std::span<const Method> allMethods() { return kMethods; }

const Method& findMethod(std::string_view name) {
  std::string names;
  for (const Method& method : kMethods) {
    if (method.name == name) return method;
    names.append(names.empty() ? "" : ", ").append(method.name);
  }
  throw Error(ErrorCode::InvalidArgument,
              "There is no method \"" + std::string(name) + "\". Choose one of " + names + ".");
}

}  // namespace rgbd
