#include "guard.h"
#include "methods/semantic_fusion/hints.h"

using namespace rgbd;

/// `box` may be null. Each point is x, y and whether it is kept.
extern "C" const char* semanticFusionHints(const Choice::Bounds* box, const float* points,
                                           int pointCount, const float* tokens, int patches,
                                           float* marks, float* likeness) {
  using namespace semantic_fusion;
  return guarded([&] {
    Choice choice;
    if (box != nullptr) choice.box = *box;
    for (int i = 0; i < pointCount; ++i, points += 3) {
      choice.points.push_back({points[0], points[1], points[2] != 0});
    }
    const int side = kMarksPerPatch * patches;
    drawMarks(choice, side, {marks, Size{side, side}.area() * kMarkChannels});
    const size_t area = Size{patches, patches}.area();
    measureLikeness(choice, patches, {tokens, area * kBlocksRead * kTokenWidth},
                    {likeness, area * kLikenessChannels});
  });
}
