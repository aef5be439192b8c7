// Inputs for training, made as they are for users. See training/legs.
#include "guard.h"
#include "methods/legs/features.h"
#include "methods/pixel_fusion/pixel_fusion.h"

using namespace rgbd;

extern "C" {

const char* writeLocalInput(const Scene* scene, int side, float* input) {
  return guarded([&] {
    const Size size{side, side};
    pixel_fusion::writeColors(*scene, size, {input, 3 * size.area()});
  });
}

/// Writes the features of up to `*count` candidates and their agreement with the mask, which has
/// the scene's size, and sets `*count`. `logits` is the patch network's output.
const char* describeCandidates(const Scene* scene, const float* logits, int side, const float* mask,
                               legs::Features* features, legs::Agreement* truths, int* count) {
  return guarded([&] {
    const Shape shape{1, side, side};
    const legs::Proposals proposals = legs::proposeObjects(*scene);
    const std::vector<float> local = averageByRegion(
        proposals.patches,
        pixel_fusion::toProbabilities({logits, shape.count()}, shape, scene->size()));
    const std::vector<float> truth =
        averageByRegion(proposals.patches, Map::copyOf(scene->size(), mask));

    *count = std::min(*count, static_cast<int>(proposals.candidates.size()));
    std::copy_n(describeCandidates(*scene, proposals, local, refine(proposals, local)).begin(),
                *count, features);
    std::copy_n(measureAgreement(proposals, truth).begin(), *count, truths);
  });
}
}
