#include "fusion/untrained.h"

#include "base/simd.h"
#include "base/values.h"

namespace rgbd::fusion {
namespace {

using simd::Floats;

/// One map, as a layer of the automaton.
struct Voter {
  float low = INFINITY;
  float high = -INFINITY;
  /// The odds at Otsu's threshold.
  float thresholdOdds = 1;

  explicit Voter(const MapRows& map) {
    constexpr size_t kMostSamples = 1 << 19;
    // An odd step does not fall in with the even width of most pictures.
    const size_t step = map.size().area() / kMostSamples | 1;
    std::vector<float> samples;
    size_t next = 0;
    for (int y = 0; y < map.size().height; ++y) {
      const std::span<const float> row = map.row(y);
      for (const float value : row) {
        low = std::min(low, value);
        high = std::max(high, value);
      }
      for (; next < row.size(); next += step) samples.push_back(row[next]);
      next -= row.size();
    }
    samples.insert(samples.end(), {low, high});
    thresholdOdds = odds(simd::splat(otsuThreshold(samples)))[0];
  }

  /// Of values scaled to the map's range, and kept a thousandth of an 8-bit level off its ends.
  Floats odds(Floats values) const {
    constexpr float kMargin = 0.001f / 255;
    return (values - low + kMargin) / (high - values + kMargin);
  }

  /// 1 for salient, −1 for background, and 0 on the threshold, where a level map is.
  Floats vote(Floats odds) const {
    // A comparison that holds gives −1.
    return simd::toFloats((odds < thresholdOdds) - (odds > thresholdOdds));
  }
};

/// The sum of the layers' probabilities after the updates, for four pixels.
Floats evolve(std::span<const Voter> voters, std::span<Floats> odds) {
  constexpr int kUpdates = 5;
  constexpr float kLogOddsPerVote = 0.15f;
  const Floats oneVote = simd::splat(std::exp(kLogOddsPerVote));
  for (int update = 0; update < kUpdates; ++update) {
    Floats votes{};
    for (size_t m = 0; m < voters.size(); ++m) votes += voters[m].vote(odds[m]);
    // The limits keep the odds finite however many maps agree.
    constexpr float kLimit = 12;
    const Floats allVotes = simd::exp(simd::clamp(kLogOddsPerVote * votes, -kLimit, kLimit));
    for (size_t m = 0; m < voters.size(); ++m) {
      const Floats own = voters[m].vote(odds[m]);
      odds[m] *= allVotes * (own > 0.0f ? 1.0f / oneVote : own < 0.0f ? oneVote : simd::splat(1));
    }
  }
  Floats total{};
  for (const Floats value : odds) total += value / (1.0f + value);
  return total;
}

}  // namespace

void fuseLinear(std::span<const MapRows> maps, const RowSink& sink) {
  const auto [width, height] = maps.front().size();
  std::vector<float> mean;
  for (int y = 0; y < height; ++y) {
    mean.assign(width, 0);
    for (const MapRows& map : maps)
      std::ranges::transform(mean, map.row(y), mean.begin(), std::plus{});
    for (float& value : mean) value = std::clamp(value / static_cast<float>(maps.size()), 0.f, 1.f);
    sink(y, mean);
  }
}

void fuseMca(std::span<const MapRows> maps, const RowSink& sink) {
  const std::vector<Voter> voters(maps.begin(), maps.end());
  const auto [width, height] = maps.front().size();
  Map rows({width + simd::kLanes, static_cast<int>(maps.size())});
  std::vector<Floats> odds(maps.size());
  Map fused({width, height});
  for (int y = 0; y < height; ++y) {
    for (int m = 0; m < rows.height(); ++m) {
      std::fill_n(std::ranges::copy(maps[m].row(y), rows.row(m)).out, simd::kLanes, voters[m].low);
    }
    for (int x = 0; x < width; x += simd::kLanes) {
      for (int m = 0; m < rows.height(); ++m) odds[m] = voters[m].odds(simd::load(&rows(x, m)));
      const Floats total = evolve(voters, odds);
      std::memcpy(&fused(x, y), &total, std::min(simd::kLanes, width - x) * sizeof(float));
    }
  }
  stretch(fused.pixels());
  for (int y = 0; y < height; ++y) sink(y, {fused.row(y), static_cast<size_t>(width)});
}

}  // namespace rgbd::fusion
