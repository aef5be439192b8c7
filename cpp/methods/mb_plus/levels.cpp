#include "methods/mb_plus/levels.h"

#include <vector>

#include "base/simd.h"

namespace rgbd::mb_plus {
namespace {

using simd::Octets;
constexpr int kOctets = sizeof(Octets);

/// Repeats the edge so that every square of this side can be read, a whole vector at a time.
Levels padForSquares(const Levels& levels, int side) {
  const auto [width, height] = levels.size();
  Levels padded({width + side + kOctets, height + side});
  for (int y = 0; y < padded.height(); ++y) {
    const uint8_t* row = levels.row(std::clamp(y - side / 2, 0, height - 1));
    uint8_t* out = std::fill_n(padded.row(y), side / 2, row[0]);
    std::fill(std::copy_n(row, width, out), padded.row(y) + padded.width(), row[width - 1]);
  }
  return padded;
}

/// An image whose pixels from (x, y) onwards are `octetsAt(x, y)`.
template <class Function>
Levels fillByOctets(Size size, Function octetsAt) {
  Levels levels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; x += kOctets) {
      const Octets octets = octetsAt(x, y);
      std::memcpy(&levels(x, y), &octets, std::min(kOctets, size.width - x));
    }
  }
  return levels;
}

Levels erode(const Levels& levels, int side) {
  const auto leastOf = [side](const uint8_t* first, ptrdiff_t stride) {
    Octets least = ~Octets{};
    for (int k = 0; k < side; ++k) {
      const auto octets = simd::load<Octets>(first + k * stride);
      least = octets < least ? octets : least;
    }
    return least;
  };
  const Levels padded = padForSquares(levels, side);
  const Levels rows = fillByOctets(
      {levels.width() + kOctets - 1, padded.height()},
      [&](int x, int y) { return x < levels.width() ? leastOf(&padded(x, y), 1) : Octets{}; });
  return fillByOctets(levels.size(),
                      [&](int x, int y) { return leastOf(&rows(x, y), rows.width()); });
}

void invert(Levels& levels) {
  for (uint8_t& level : levels) level = ~level;
}

}  // namespace

Levels median(const Levels& levels) {
  constexpr int kSide = 5;
  const Levels padded = padForSquares(levels, kSide);
  return fillByOctets(levels.size(), [&](int x, int y) {
    // The median is the highest level that over half of the square reaches: find it bit by bit.
    Octets found{};
    for (uint8_t bit = 128; bit != 0; bit >>= 1) {
      const Octets trial = found | bit;
      Octets count{};
      for (int dy = 0; dy < kSide; ++dy) {
        for (int dx = 0; dx < kSide; ++dx) {
          // A comparison that holds gives −1.
          count -= std::bit_cast<Octets>(simd::load<Octets>(&padded(x + dx, y + dy)) >= trial);
        }
      }
      found = count > kSide * kSide / 2 ? trial : found;
    }
    return found;
  });
}

Levels barrierDistance(const Levels& levels) {
  const auto [width, height] = levels.size();
  struct Path {
    int16_t low, high;
  };
  Image<Path> paths(levels.size());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool isEdge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
      paths(x, y) = isEdge ? Path{levels(x, y), levels(x, y)} : Path{0, UINT8_MAX + 1};
    }
  }

  for (const int step : {1, -1, 1}) {
    for (int row = 1; row < height - 1; ++row) {
      int i = step > 0 ? row * width + 1 : (height - row) * width - 2;
      for (int column = 1; column < width - 1; ++column, i += step) {
        const int16_t level = levels[i];
        Path best = paths[i];
        for (const Path from : {paths[i - step], paths[i - step * width]}) {
          const Path through{std::min(from.low, level), std::max(from.high, level)};
          best = through.high - through.low < best.high - best.low ? through : best;
        }
        paths[i] = best;
      }
    }
  }

  Levels distances(levels.size());
  std::ranges::transform(paths, distances.begin(), [](Path path) { return path.high - path.low; });
  return distances;
}

Levels openByReconstruction(const Levels& levels, int side) {
  const int width = levels.width();
  Levels grown = erode(levels, side);
  // From the highest level down, each pixel raises its neighbours as far as both of them allow.
  std::vector<std::vector<int>> waiting(UINT8_MAX + 1);
  for (int i = 0; i < static_cast<int>(levels.area()); ++i) waiting[grown[i]].push_back(i);
  for (uint8_t level = UINT8_MAX; level > 0; --level) {
    while (!waiting[level].empty()) {
      const int row = waiting[level].back() / width;
      const int column = waiting[level].back() % width;
      waiting[level].pop_back();
      if (grown(column, row) != level) continue;
      for (int y = std::max(row - 1, 0); y < std::min(row + 2, levels.height()); ++y) {
        for (int x = std::max(column - 1, 0); x < std::min(column + 2, width); ++x) {
          const uint8_t raised = std::min(level, levels(x, y));
          if (raised <= grown(x, y)) continue;
          grown(x, y) = raised;
          waiting[raised].push_back(y * width + x);
        }
      }
    }
  }
  return grown;
}

Levels closeByReconstruction(Levels levels, int side) {
  invert(levels);
  Levels closed = openByReconstruction(levels, side);
  invert(closed);
  return closed;
}

}  // namespace rgbd::mb_plus
