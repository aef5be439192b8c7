#include "picture/roles.h"

#include <cmath>
#include <set>

#include "base/sampling.h"
#include "depth/fit.h"
#include "depth/panels.h"

namespace rgbd {
namespace {

/// Few grey photos are smoother, and few depth maps rougher than the second.
constexpr float kSmooth = 0.15f;
constexpr float kTextured = 0.25f;

/// Whether the values are a few labels in solid patches, one of them 0. Sparse depth has few too.
bool hasLabels(const Map& values) {
  constexpr size_t kMostLabels = 24;
  std::set<float> labels;
  int marked = 0;
  int joined = 0;
  for (size_t i = 0; i < values.area(); ++i) {
    if (!std::isfinite(values[i])) return false;
    labels.insert(values[i]);
    if (labels.size() > kMostLabels) return false;
    if (values[i] == 0 || i == 0) continue;
    ++marked;
    joined += values[i] == values[i - 1] ? 1 : 0;
  }
  // A table top's mask has no 0 if its depth has no holes.
  return *labels.begin() >= 0 && *labels.begin() <= 1 && 4 * joined >= 3 * marked;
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
std::optional<Map> findAlphaShape(const Raster& picture) {
  if (picture.color() == nullptr) return std::nullopt;
  const Photo sample = thinForSketch(*picture.color());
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
  return picture.guess.besidePhoto == Role::Mask
             ? edgeAgreement(*picture.asDepth, *photo.asPhoto) > kClearAgreement
             : showsDepthOf(*picture.asDepth, *photo.asPhoto);
}

bool isPhotoOf(const RoleClues& photo, const RoleClues& picture) {
  if (photo.guess.alone != Role::Photo || !belongsTo(picture, photo)) return false;
  const bool mayBeTheReverse = photo.guess.besidePhoto != Role::Photo && belongsTo(photo, picture);
  // Of two that each follow the other's edges, the photo is the rougher.
  return !mayBeTheReverse || (picture.asDepth && photo.asDepth &&
                              picture.asDepth->roughness < photo.asDepth->roughness);
}

Raster sampleOf(const Raster& picture) { return thinForSketch(picture, wholeOf(picture.size())); }

/// A 16-bit scan is as textured as any photo, and reaches towards white. Millimetres do not.
bool mayBeScan(const Raster& picture) {
  Map levels = toValues(sampleOf(picture));
  for (float& level : levels) level *= 255 / picture.white;
  const DepthSketch sketch(levels, true);
  return sketch.roughness >= kTextured && sketch.span >= 128;
}

/// Depth in 8 bits is stretched to fill them, and products are shown on white.
bool looksLikeDepth(const DepthSketch& sketch) {
  return sketch.roughness < kSmooth && sketch.span > 100 && !sketch.hasTwoLevels &&
         meanOfRim(sketch.levels) < 240;
}

/// The roles of a picture that can be read as depth.
RoleGuess guessFromDepth(const Raster& picture, Coding coding, const DepthSketch& sketch) {
  const bool isWide = picture.bitDepth > 8;
  if (!isWide && coding.kind == Coding::Kind::Gray && isBlackAndWhite(sketch)) {
    // Black on white may as well be a drawing.
    return {meanOfRim(sketch.levels) < 128 ? Role::Mask : Role::Photo, Role::Mask};
  }
  if (picture.white == 0 || coding.isPacked() || coding.isDrawn())
    return {Role::Depth, Role::Depth};
  if (isWide) return {mayBeScan(picture) ? Role::Photo : Role::Depth, Role::Depth};
  const bool isSmooth = looksLikeDepth(sketch);
  return {isSmooth ? Role::Depth : Role::Photo, Role::Depth, isSmooth};
}

}  // namespace

RoleClues readClues(Raster picture) {
  const bool hasDepthPanel = takeDepthPanel(picture).has_value();
  RoleClues clues{.size = picture.size()};
  if (picture.white > 0) clues.asPhoto.emplace(toPhoto(sampleOf(picture)));
  if (hasDepthPanel) return clues;

  if (const std::optional<Map> alpha = findAlphaShape(picture)) {
    clues.asDepth.emplace(*alpha, true);
    clues.guess.besidePhoto = Role::Mask;
    return clues;
  }
  const std::optional<Coding> coding = findCoding(picture);
  if (coding) clues.asDepth = sketchAsDepth(picture, wholeOf(picture.size()), *coding);
  const bool isBlankDepth = picture.bitDepth > 8 && clues.asDepth && clues.asDepth->span == 0;
  if (!isBlankDepth && isLabelMap(sampleOf(picture))) {
    clues.guess = {Role::Mask, Role::Mask};
  } else if (coding && clues.asDepth) {
    clues.guess = guessFromDepth(picture, *coding, *clues.asDepth);
  }
  return clues;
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
      return other != &picture && isPhotoOf(*other, picture);
    };
    const auto isItsDepth = [&](const RoleClues* other) {
      return other->guess.alone == Role::Depth && !other->guess.isOnlySmooth &&
             belongsTo(*other, picture);
    };
    const auto isPhoto = [](const RoleClues* other) { return other->guess.alone == Role::Photo; };
    Role role = picture.guess.alone;
    if (role != picture.guess.besidePhoto && std::ranges::any_of(nearby, isItsPhoto)) {
      role = picture.guess.besidePhoto;
    } else if (picture.guess.isOnlySmooth && std::ranges::none_of(nearby, isPhoto) &&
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
    Raster sample = sampleOf(raster);
    sample.format.placement = Placement::Memory;
    RoleClues clues = readClues(std::move(sample));
    clues.size = raster.size();
    return clues;
  };
  const RoleClues first = cluesOf(photo);
  if (depthCameWithPhoto)
    return first.guess.alone == Role::Depth ||
           (first.asDepth && first.asDepth->roughness < kSmooth);
  const RoleClues second = cluesOf(depth);
  if (!first.asDepth || !second.asDepth) return false;
  const float leastRoughness = kSmooth + (photo.bitDepth > 8 ? 0 : first.asDepth->roughness);
  return second.asDepth->roughness > leastRoughness &&
         guessRoles(std::array{&first, &second}) == std::vector{Role::Depth, Role::Photo};
}

bool hasDepthColors(const Photo& picture) {
  return findCoding(picture, wholeOf(picture.size())).has_value();
}

bool isSurelyPhoto(const Photo& picture) {
  if (hasDepthColors(picture)) return false;
  Raster sample{.samples = thinForSketch(picture), .format = {.placement = Placement::Memory}};
  return readClues(std::move(sample)).guess.besidePhoto == Role::Photo;
}

bool mayBeMask(const Depth& depth) {
  Map sample = sampleGrid(*depth.values, 256);
  std::ranges::replace_if(sample, [](float value) { return std::isnan(value); }, 0.0f);
  return hasLabels(sample) || (depth.bitDepth <= 8 && DepthSketch(sample, true).hasTwoLevels);
}

}  // namespace rgbd
