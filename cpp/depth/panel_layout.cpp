// Written for panels side by side. For the other arrangement, the picture is seen transposed.
#include "depth/panel_layout.h"

#include <cstdlib>
#include <functional>

namespace rgbd {
namespace {

constexpr int kSamplesInLine = 128;

struct Interval {
  int start, end;

  int length() const { return end - start; }
  int at(float share) const {
    return start + static_cast<int>(share * static_cast<float>(length()));
  }
};

struct View {
  const Photo& picture;
  bool isTransposed;

  int width() const { return isTransposed ? picture.height() : picture.width(); }
  int height() const { return isTransposed ? picture.width() : picture.height(); }
  Rgba operator()(int x, int y) const { return isTransposed ? picture(y, x) : picture(x, y); }

  Box box(Interval columns, Interval rows) const {
    if (isTransposed) std::swap(columns, rows);
    return {columns.start, rows.start, columns.length(), rows.length()};
  }
};

int difference(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Loose enough for what JPEG leaves beside an edge: ripples, and colour that bleeds over it.
bool isAlike(Rgba a, Rgba b) {
  const int lumaChange = (3 * (a.r - b.r) + 6 * (a.g - b.g) + (a.b - b.b)) / 10;
  return std::abs(lumaChange) <= 24 && difference(a, b) <= 80;
}

template <class Test>
float shareWhere(Interval interval, Test test) {
  int count = 0;
  for (int sample = 0; sample < kSamplesInLine; ++sample) {
    count += test(interval.at((static_cast<float>(sample) + 0.5f) / kSamplesInLine)) ? 1 : 0;
  }
  return static_cast<float>(count) / kSamplesInLine;
}

/// The thickness of a band of plain ground, perhaps with writing on it, that ends in a straight
/// edge. `groundIn(n)` is the share of ground in its nth line.
int measureBand(int most, const std::function<float(int)>& groundIn) {
  constexpr float kPlain = 0.9f;
  constexpr float kPicture = 0.25f;
  if (groundIn(0) < kPlain) return 0;
  for (int line = 1; line < most; ++line) {
    if (groundIn(line) < kPicture) return groundIn(std::max(line - 3, 0)) >= kPlain ? line : 0;
  }
  return 0;
}

float groundInColumn(const View& view, int x, Interval rows, Rgba ground) {
  return shareWhere(rows, [&](int y) { return isAlike(view(x, y), ground); });
}

/// The rows between the captions or margins above and below.
Interval findRows(const View& view) {
  const Interval all{0, view.width()};
  const auto bandFrom = [&](int edge, int step) {
    const Rgba ground = view(0, edge);
    const int band = measureBand(view.height() * 2 / 5, [&](int line) {
      const auto isGround = [&](int x) { return isAlike(view(x, edge + step * line), ground); };
      return std::min(shareWhere({all.at(0.13f), all.at(0.44f)}, isGround),
                      shareWhere({all.at(0.56f), all.at(0.87f)}, isGround));
    });
    // A thinner one is more likely the photo's own dark or bright edge.
    return band >= 8 ? band : 0;
  };
  return {bandFrom(0, 1), view.height() - bandFrom(view.height() - 1, -1)};
}

/// The columns between the margins. A plain edge on one side alone is part of its panel.
Interval findColumns(const View& view, Interval rows) {
  const Rgba ground = view(0, rows.start);
  const auto bandFrom = [&](int edge, int step) {
    return measureBand(view.width() / 4, [&](int line) {
      return groundInColumn(view, edge + step * line, rows, ground);
    });
  };
  const int left = bandFrom(0, 1);
  const int right = bandFrom(view.width() - 1, -1);
  return left > 0 && right > 0 ? Interval{left, view.width() - right} : Interval{0, view.width()};
}

/// The columns in the middle that belong to neither panel.
Interval findGap(const View& view, Interval columns, Interval rows) {
  const int left = columns.start + (columns.length() - 1) / 2;
  const int right = columns.start + columns.length() / 2;
  const Rgba ground = view(left, rows.at(0.37f));
  const int half = measureBand(columns.length() / 4, [&](int line) {
    return std::min(groundInColumn(view, left - line, rows, ground),
                    groundInColumn(view, right + line, rows, ground));
  });
  if (half == 0) return {right, left + 1};
  return {left - half + 1, right + half};
}

/// Whether the colour jumps between the two panels, more than it does beside them.
bool isSeam(const View& view, Interval gap, Interval rows) {
  const float share = shareWhere(rows, [&](int y) {
    const auto step = [&](int from, int to) { return difference(view(from, y), view(to, y)); };
    const int beside = std::min(step(gap.start - 4, gap.start - 1), step(gap.end, gap.end + 3));
    return step(gap.start - 1, gap.end) > 6 + 2 * beside;
  });
  return share > 0.5f;
}

}  // namespace

std::optional<std::array<Box, 2>> findPanels(const Photo& picture, Arrangement arrangement) {
  constexpr int kShortestSide = 32;
  const View view{picture, arrangement == Arrangement::TopAndBottom};
  if (view.width() < 2 * kShortestSide || view.height() < kShortestSide) return std::nullopt;
  const Interval rows = findRows(view);
  const Interval columns = findColumns(view, rows);
  const Interval gap = findGap(view, columns, rows);
  if (gap.length() < 2 && !isSeam(view, gap, rows)) return std::nullopt;
  return std::array{view.box({columns.start, gap.start}, rows),
                    view.box({gap.end, columns.end}, rows)};
}

}  // namespace rgbd
