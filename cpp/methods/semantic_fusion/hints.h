// A user's box and points, as the head sees them.
#pragma once

#include <span>

#include "methods/choice.h"

namespace rgbd::semantic_fusion {

/// The backbone gives each patch one token from each of several blocks, with variance 1.
constexpr int kBlocksRead = 4;
constexpr int kTokenWidth = 384;

constexpr int kMarksPerPatch = 4;
constexpr int kMarkChannels = 6;
constexpr int kLikenessChannels = 2 * kBlocksRead;

/// Draws the choice on a square of `side` cells. Each cell gets, for kept and for dropped points,
/// a small spot and a wide glow; then how much of it is in the box, and how central there.
void drawMarks(const Choice& choice, int side, std::span<float> marks);

/// For each patch and block, the cosine between its token and the likest of what is kept; then
/// the same for what is dropped. A box's middle counts as kept.
void measureLikeness(const Choice& choice, int patches, std::span<const float> tokens,
                     std::span<float> likeness);

}  // namespace rgbd::semantic_fusion
