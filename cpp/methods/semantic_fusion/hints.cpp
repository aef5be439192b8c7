#include "methods/semantic_fusion/hints.h"

#include <algorithm>
#include <cmath>

#include "base/simd.h"

namespace rgbd::semantic_fusion {
namespace {

using simd::Floats;

constexpr size_t kTokenChannels = size_t{kBlocksRead} * kTokenWidth;

enum Mark : uint8_t { kKeptSpot, kDroppedSpot, kKeptGlow, kDroppedGlow, kInBox, kCentral };

/// A value for each cell along one axis. Every mark is the product of two of these.
using Profile = std::vector<float>;

/// `function` takes a cell's centre, measured in cells.
template <class Function>
Profile makeProfile(int side, Function function) {
  Profile profile(side);
  for (int cell = 0; cell < side; ++cell) profile[cell] = function(static_cast<float>(cell) + 0.5f);
  return profile;
}

Profile bell(int side, float position, float deviation) {
  constexpr float kReach = 5;
  return makeProfile(side, [=](float center) {
    const float distance = std::abs(center - position * static_cast<float>(side)) / deviation;
    return distance < kReach ? std::exp(-distance * distance / 2) : 0;
  });
}

Profile coverage(int side, float from, float to) {
  const auto cells = static_cast<float>(side);
  return makeProfile(side, [=](float center) {
    return std::max(0.0f,
                    std::min(center + 0.5f, to * cells) - std::max(center - 0.5f, from * cells));
  });
}

/// 1 half way between the ends, and 0 half a cell beyond them, so that it never misses every cell.
Profile arch(int side, float from, float to) {
  const auto cells = static_cast<float>(side);
  return makeProfile(side, [=](float center) {
    const float offset = (2 * center - (from + to) * cells) / ((to - from) * cells + 1.01f);
    return std::max(0.0f, 1 - offset * offset);
  });
}

/// Calls `visit` with the index and value of each cell where the product is above 0.
template <class Visitor>
void forEachCell(const Profile& across, const Profile& down, Visitor visit) {
  for (size_t y = 0; y < down.size(); ++y) {
    if (down[y] == 0) continue;
    for (size_t x = 0; x < across.size(); ++x) {
      if (across[x] > 0) visit(y * across.size() + x, across[x] * down[y]);
    }
  }
}

float dot(const float* first, const float* second) {
  Floats even{};
  Floats odd{};
  for (int i = 0; i < kTokenWidth; i += 2 * simd::kLanes) {
    even += simd::load(first + i) * simd::load(second + i);
    odd += simd::load(first + i + simd::kLanes) * simd::load(second + i + simd::kLanes);
  }
  return simd::sum(even + odd);
}

}  // namespace

void drawMarks(const Choice& choice, int side, std::span<float> marks) {
  constexpr float kSpotCells = 1.2f;
  const float glowCells = 0.12f * static_cast<float>(side);
  const auto draw = [&](Mark mark, const Profile& across, const Profile& down) {
    forEachCell(across, down, [&](size_t cell, float value) {
      float& marked = marks[cell * kMarkChannels + mark];
      marked = std::max(marked, value);
    });
  };

  std::ranges::fill(marks, 0);
  for (const auto& [x, y, keep] : choice.points) {
    draw(keep ? kKeptSpot : kDroppedSpot, bell(side, x, kSpotCells), bell(side, y, kSpotCells));
    draw(keep ? kKeptGlow : kDroppedGlow, bell(side, x, glowCells), bell(side, y, glowCells));
  }
  if (choice.box) {
    const auto [left, top, right, bottom] = *choice.box;
    draw(kInBox, coverage(side, left, right), coverage(side, top, bottom));
    draw(kCentral, arch(side, left, right), arch(side, top, bottom));
  }
}

void measureLikeness(const Choice& choice, int patches, std::span<const float> tokens,
                     std::span<float> likeness) {
  const auto compareWith = [&](const Choice::Bounds& frame, bool keep) {
    std::vector<float> typical(kTokenChannels);
    forEachCell(arch(patches, frame.left, frame.right), arch(patches, frame.top, frame.bottom),
                [&](size_t patch, float weight) {
                  const float* token = &tokens[patch * kTokenChannels];
                  for (size_t i = 0; i < kTokenChannels; ++i) typical[i] += weight * token[i];
                });
    for (size_t block = 0; block < kBlocksRead; ++block) {
      const float* wanted = &typical[block * kTokenWidth];
      const float lengths = std::sqrt(dot(wanted, wanted) * kTokenWidth) + 1e-9f;
      for (size_t patch = 0; patch < tokens.size() / kTokenChannels; ++patch) {
        const float* token = &tokens[patch * kTokenChannels + block * kTokenWidth];
        float& best = likeness[patch * kLikenessChannels + (keep ? 0 : kBlocksRead) + block];
        best = std::max(best, dot(wanted, token) / lengths);
      }
    }
  };

  std::ranges::fill(likeness, 0);
  for (const auto& [x, y, keep] : choice.points) compareWith({x, y, x, y}, keep);
  if (choice.box) compareWith(*choice.box, true);
}

}  // namespace rgbd::semantic_fusion
