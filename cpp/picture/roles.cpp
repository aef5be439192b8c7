#include "picture/roles.h"

#include <cmath>
#include <map>

#include "depth/fit.h"
#include "depth/grid.h"
#include "depth/panels.h"

namespace rgbd {
namespace {

/// Few grey photos are smoother, and few depth maps rougher than the second.
constexpr float kSmooth = 0.15f;
constexpr float kTextured = 0.25f;

Rectangle wholeOf(const Raster& raster) { return {0, 0, raster.size()}; }

/// Whether the values are a few labels in solid patches, one of them 0. Sparse depth has few too.
bool hasLabels(const Map& values) {
  constexpr size_t kMostLabels = 24;
  std::map<float, int> counts;
  int marked = 0;
  int joined = 0;
  for (size_t i = 0; i < values.area(); ++i) {
    if (!std::isfinite(values[i])) return false;
    ++counts[values[i]];
    if (counts.size() > kMostLabels) return false;
    if (values[i] == 0 || i == 0) continue;
    ++marked;
    joined += values[i] == values[i - 1] ? 1 : 0;
  }
  // A table top's mask has no 0 if its depth has no holes.
  return counts.begin()->first <= 1 && counts.begin()->first >= 0 && 4 * joined >= 3 * marked;
}

bool isLabelMap(Raster sample) {
  if (sample.color() != nullptr)
    return hasLabels(decodeValues(std::move(sample), {Coding::Kind::PackedRedHigh}));
  const Map values = toValues(std::move(sample));
  // Wide values that are all 0 are depth with nothing in it, and larger ones are distances.
  const auto isLabel = [](float v) { return v == std::floor(v) && (v <= 255 || v == UINT16_MAX); };
  return hasLabels(values) && std::ranges::all_of(values, isLabel);
}

/// Of a picture of one colour whose shape is in its alpha, that alpha.
std::optional<Map> findAlphaShape(const Photo& sample) {
  const auto* solid = std::ranges::max_element(sample, {}, &Rgba::a);
  const auto isSameColor = [&](Rgba c) {
    return c.a < 32 ||
           std::abs(c.r - solid->r) + std::abs(c.g - solid->g) + std::abs(c.b - solid->b) < 24;
  };
  if (std::ranges::min(sample, {}, &Rgba::a).a > 0 || !std::ranges::all_of(sample, isSameColor))
    return std::nullopt;
  Map alpha(sample.size());
  std::ranges::transform(sample, alpha.begin(), &Rgba::a);
  return alpha;
}

/// A mask's edge may be soft or lossy, but its two sides are black and white.
bool isBlackAndWhite(const DepthSketch& sketch) { return sketch.hasTwoLevels && sketch.span > 240; }

/// Along the top and the sides, since an object may stand on the bottom.
float meanOfRim(const Map& levels) {
  float total = 0;
  const int last = levels.width() - 1;
  for (int at = 0; at <= last; ++at) total += levels(at, 0) + levels(0, at) + levels(last, at);
  return total / static_cast<float>(3 * levels.width());
}

bool belongsTo(const RoleClues& picture, const RoleClues& photo) {
  if (!picture.asDepth || !photo.asPhoto || !haveSameShape(picture.size, photo.size)) return false;
  return picture.besidePhoto == Role::Mask
             ? edgeAgreement(*picture.asDepth, *photo.asPhoto) > kClearAgreement
             : showsDepthOf(*picture.asDepth, *photo.asPhoto);
}

}  // namespace

RoleClues::RoleClues(Raster picture) {
  const bool hasDepthPanel = takeDepthPanel(picture).has_value();
  const Rectangle whole = wholeOf(picture);
  const auto sample = [&] { return thinForSketch(picture, whole); };
  size = picture.size();
  if (picture.white > 0) asPhoto.emplace(toPhoto(sample()));
  if (hasDepthPanel) return;

  if (picture.color() != nullptr) {
    if (const std::optional<Map> alpha = findAlphaShape(*sample().color())) {
      asDepth.emplace(*alpha, true);
      besidePhoto = Role::Mask;
      return;
    }
  }
  const std::optional<Coding> coding = findCoding(picture);
  if (coding) asDepth = sketchAsDepth(picture, whole, *coding);
  const bool isWide = picture.bitDepth > 8;
  if (isLabelMap(sample()) && !(isWide && asDepth && asDepth->span == 0)) {
    alone = besidePhoto = Role::Mask;
  } else if (!coding || !asDepth) {
    return;
  } else if (!isWide && coding->kind == Coding::Kind::Gray && isBlackAndWhite(*asDepth)) {
    // Black on white may as well be a drawing.
    besidePhoto = Role::Mask;
    if (meanOfRim(asDepth->levels) < 128) alone = Role::Mask;
  } else if (picture.white == 0 || coding->isPacked() || coding->isDrawn()) {
    alone = besidePhoto = Role::Depth;
  } else if (isWide) {
    // A 16-bit scan is as textured as any photo, and reaches towards white. Millimetres do not.
    Map levels = toValues(sample());
    for (float& level : levels) level *= 255 / picture.white;
    const DepthSketch asScan(levels, true);
    besidePhoto = Role::Depth;
    if (asScan.roughness < kTextured || asScan.span < 128) alone = Role::Depth;
  } else {
    // Depth in 8 bits is stretched to fill them, and products are shown on white.
    isOnlySmooth = asDepth->roughness < kSmooth && asDepth->span > 100 && !asDepth->hasTwoLevels &&
                   meanOfRim(asDepth->levels) < 240;
    besidePhoto = Role::Depth;
    if (isOnlySmooth) alone = Role::Depth;
  }
}

std::vector<Role> guessRoles(std::span<const RoleClues* const> pictures) {
  // In a long list, a picture is compared with its neighbours alone.
  constexpr size_t kReach = 16;
  std::vector<Role> roles;
  for (size_t index = 0; index < pictures.size(); ++index) {
    const RoleClues& picture = *pictures[index];
    const size_t first = index - std::min(index, kReach);
    const auto nearby =
        pictures.subspan(first, std::min(index + kReach + 1, pictures.size()) - first);
    const auto isItsPhoto = [&](const RoleClues* other) {
      return other != &picture && other->alone == Role::Photo && belongsTo(picture, *other) &&
             (other->besidePhoto == Role::Photo || !belongsTo(*other, picture) ||
              (picture.asDepth && other->asDepth &&
               picture.asDepth->roughness < other->asDepth->roughness));
    };
    const auto isItsDepth = [&](const RoleClues* other) {
      return other->alone == Role::Depth && !other->isOnlySmooth && belongsTo(*other, picture);
    };
    const auto isPhoto = [](const RoleClues* other) { return other->alone == Role::Photo; };
    Role role = picture.alone;
    if (role != picture.besidePhoto && std::ranges::any_of(nearby, isItsPhoto)) {
      role = picture.besidePhoto;
    } else if (picture.isOnlySmooth && std::ranges::none_of(nearby, isPhoto) &&
               std::ranges::any_of(nearby, isItsDepth)) {
      role = Role::Photo;
    }
    roles.push_back(role);
  }
  return roles;
}

bool areSwapped(const Raster& photo, const Raster& depth) {
  const bool onlyPhotoIsMeasurements = photo.white == 0 && depth.white != 0;
  if (onlyPhotoIsMeasurements) return true;
  const bool depthCameWithPhoto = depth.format.placement == Placement::Embedded;
  const std::optional<Coding> depthCoding = findCoding(depth);
  // A black-and-white photo can be read as depth too.
  const bool mayBeGrayPhoto = depthCoding == Coding{} && depth.bitDepth <= 8 &&
                              depth.format.placement == Placement::WholeFile;
  if (depthCoding && !depthCameWithPhoto && !mayBeGrayPhoto) return false;
  const std::optional<Coding> photoCoding = findCoding(photo);
  if (!photoCoding) return false;
  if (!depthCoding) return true;

  const auto cluesOf = [](const Raster& raster) {
    Raster sample = thinForSketch(raster, wholeOf(raster));
    sample.format.placement = Placement::Memory;
    RoleClues clues(std::move(sample));
    clues.size = raster.size();
    return clues;
  };
  const RoleClues first = cluesOf(photo);
  if (depthCameWithPhoto)
    return first.alone == Role::Depth || (first.asDepth && first.asDepth->roughness < kSmooth);
  const RoleClues second = cluesOf(depth);
  if (!first.asDepth || !second.asDepth) return false;
  const float leastRoughness = kSmooth + (photo.bitDepth > 8 ? 0 : first.asDepth->roughness);
  return second.asDepth->roughness > leastRoughness &&
         guessRoles(std::array{&first, &second}) == std::vector{Role::Depth, Role::Photo};
}

bool isSurelyPhoto(const Photo& picture) {
  if (findCoding(picture, {0, 0, picture.size()})) return false;
  Raster sample{.samples = thinForSketch(picture), .format = {.placement = Placement::Memory}};
  return RoleClues(std::move(sample)).besidePhoto == Role::Photo;
}

bool mayBeMask(const Depth& depth) {
  Map sample = sampleGrid(depth.values, 256);
  std::ranges::replace_if(sample, [](float value) { return std::isnan(value); }, 0.0f);
  return hasLabels(sample) || (depth.bitDepth <= 8 && DepthSketch(sample, true).hasTwoLevels);
}

}  // namespace rgbd
