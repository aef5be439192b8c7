#include "outputs/crop.h"

#include <cmath>
#include <numeric>

#include "base/boxes.h"
#include "outputs/head.h"
#include "rgbd/error.h"

namespace rgbd {
namespace {

/// The largest box spans one side of the map, which leaves one axis to choose along.
enum class Axis : uint8_t { Across, Down };

struct Extent {
  int begin, end;

  bool holds(Extent other) const { return begin <= other.begin && other.end <= end; }
};

Extent extentOf(const Box& box, Axis axis) {
  return axis == Axis::Across ? Extent{box.x, box.x + box.width}
                              : Extent{box.y, box.y + box.height};
}

/// Element i is the saliency, above the threshold, that lies before position i.
std::vector<double> cumulativeMass(const MapRows& map, Axis axis) {
  const Size size = map.size();
  std::vector<float> columns(size.width);
  std::vector<double> mass((axis == Axis::Across ? size.width : size.height) + 1);
  for (int y = 0; y < size.height; ++y) {
    const std::span<const float> row = map.row(y);
    for (int x = 0; x < size.width; ++x) columns[x] += row[x] > kSalient ? row[x] : 0;
    if (axis == Axis::Across) continue;
    mass[y + 1] = std::reduce(columns.begin(), columns.end(), 0.0);
    std::ranges::fill(columns, 0);
  }
  if (axis == Axis::Across) std::ranges::copy(columns, mass.begin() + 1);
  std::partial_sum(mass.begin(), mass.end(), mass.begin());
  return mass;
}

/// Adds to each start's worth the share that it holds of a bell curve on each object's head.
void favorHeads(const MapRows& map, const std::vector<SalientObject>& objects, Axis axis,
                int length, std::vector<double>& worth) {
  // A head counts for this many bodies.
  constexpr double kHeadBonus = 6;
  constexpr double kSpreadInWidths = 0.6;
  constexpr int kOutlineSide = 320;
  const Map outline = map.resized(fitWithin(map.size(), kOutlineSide));
  for (const SalientObject& object : objects) {
    const std::optional<Head> head = findHead(outline, map.size(), object);
    if (!head) continue;
    const double middle = axis == Axis::Across ? head->x : head->y;
    const auto shareBefore = [&](int position) {
      return std::erf((position - middle) / (kSpreadInWidths * head->width)) / 2;
    };
    for (int start = 0; start < std::ssize(worth); ++start) {
      worth[start] += kHeadBonus * object.area * object.score *
                      (shareBefore(start + length) - shareBefore(start));
    }
  }
}

int chooseStart(const MapRows& map, Axis axis, int length) {
  // So a whole object beats a part of one that is up to four times its size.
  constexpr double kWholeBonus = 3;
  const std::vector<SalientObject> objects = findObjects(map);
  const int lastStart = (axis == Axis::Across ? map.size().width : map.size().height) - length;
  if (objects.empty()) return lastStart / 2;

  const std::vector<double> mass = cumulativeMass(map, axis);
  std::vector<double> worth(lastStart + 1);
  for (int start = 0; start <= lastStart; ++start)
    worth[start] = mass[start + length] - mass[start];
  for (const SalientObject& object : objects) {
    const Extent extent = extentOf(object.box, axis);
    for (int start = std::max(0, extent.end - length); start <= std::min(extent.begin, lastStart);
         ++start) {
      worth[start] += kWholeBonus * object.area * object.score;
    }
  }
  const auto fits = [&](const SalientObject& object) {
    const Extent extent = extentOf(object.box, axis);
    return extent.end - extent.begin <= length;
  };
  std::vector<SalientObject> tooLarge;
  std::ranges::remove_copy_if(objects, std::back_inserter(tooLarge), fits);
  if (!tooLarge.empty()) favorHeads(map, tooLarge, axis, length, worth);
  const auto best = std::ranges::max_element(worth);
  const int bestStart = static_cast<int>(best - worth.begin());

  // Many positions keep the same objects whole. Take the one that centres them.
  const Extent window{bestStart, bestStart + length};
  Extent kept{window.end, window.begin};
  for (const SalientObject& object : objects) {
    const Extent extent = extentOf(object.box, axis);
    if (window.holds(extent))
      kept = {std::min(kept.begin, extent.begin), std::max(kept.end, extent.end)};
  }
  const double good = *best * 0.995;
  const auto isWorse = [&](double value) { return value < good; };
  const int first = static_cast<int>(
      std::find_if(std::reverse_iterator(best), worth.rend(), isWorse).base() - worth.begin());
  const int last = static_cast<int>(std::find_if(best, worth.end(), isWorse) - worth.begin()) - 1;
  if (kept.begin > kept.end) return (first + last) / 2;
  return std::clamp((kept.begin + kept.end - length) / 2, first, last);
}

int roundedSide(double side, int most) {
  return static_cast<int>(std::clamp(std::round(side), 1.0, static_cast<double>(most)));
}

Size largestWithin(Size size, double aspect) {
  return {roundedSide(size.height * aspect, size.width),
          roundedSide(size.width / aspect, size.height)};
}

Box centerOn(Focus focus, Size crop, Size map) {
  const bool isOnMap =
      focus.x >= 0 && focus.x <= map.width && focus.y >= 0 && focus.y <= map.height;
  if (!isOnMap) {
    throw Error(ErrorCode::InvalidArgument,
                "The focus lies off the " + map.text() + " map. Give it in the map's pixels.");
  }
  const auto start = [](double middle, int length, int side) {
    return std::clamp(static_cast<int>(middle - (length - 1) / 2.0), 0, side - length);
  };
  return {start(focus.x, crop.width, map.width), start(focus.y, crop.height, map.height),
          crop.width, crop.height};
}

}  // namespace

Box chooseCrop(const MapRows& map, double aspect, std::optional<Focus> focus) {
  const auto [width, height] = largestWithin(map.size(), aspect);
  if (focus) return centerOn(*focus, {width, height}, map.size());
  if (width < map.size().width) return {chooseStart(map, Axis::Across, width), 0, width, height};
  return {0, chooseStart(map, Axis::Down, height), width, height};
}

Photo makeThumbnail(const Photo& photo, const MapRows& map, Size size, std::optional<Focus> focus) {
  map.expectShapeOf(photo.size());
  const double aspect = static_cast<double>(size.width) / size.height;
  const Box box = chooseCrop(map, aspect, focus);
  // Only the place comes from the map, since a small one has rounded the shape.
  const auto [width, height] = largestWithin(photo.size(), aspect);
  const double scale = static_cast<double>(photo.width()) / map.size().width;
  const int left = std::min(static_cast<int>(box.x * scale), photo.width() - width);
  const int top = std::min(static_cast<int>(box.y * scale), photo.height() - height);
  return resize(partOf(photo, {left, top, width, height}), size);
}

}  // namespace rgbd
