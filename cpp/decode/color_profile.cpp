#include "decode/color_profile.h"

#include <lcms2.h>

#include <array>
#include <cmath>
#include <vector>

#include "base/color.h"

namespace rgbd {
namespace {

using simd::Floats;
using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// What each level of red, green and blue adds to the light in sRGB.
using Shares = std::array<std::array<Floats, 256>, 3>;

Profile openProfile(Bytes bytes) {
  const auto length = static_cast<cmsUInt32Number>(bytes.size());
  return {bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), length), cmsCloseProfile};
}

Profile makeSrgb() { return {cmsCreate_sRGBProfile(), cmsCloseProfile}; }

Profile makeLinearSrgb() {
  Profile profile = makeSrgb();
  cmsToneCurve* line = cmsBuildGamma(nullptr, 1);
  if (!profile || line == nullptr) throw std::bad_alloc();
  for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    cmsWriteTag(profile.get(), tag, line);
  }
  cmsFreeToneCurve(line);
  return profile;
}

Transform makeTransform(const Profile& from, cmsUInt32Number fromLayout, const Profile& to,
                        cmsUInt32Number toLayout, cmsUInt32Number flags = 0) {
  if (!from || !to) return {nullptr, cmsDeleteTransform};
  return {cmsCreateTransform(from.get(), fromLayout, to.get(), toLayout, INTENT_PERCEPTUAL, flags),
          cmsDeleteTransform};
}

/// In place. The fourth byte of each pixel is left as it was.
void apply(const Transform& transform, Photo& photo) {
  cmsDoTransform(transform.get(), photo.data(), photo.data(), photo.area());
}

void measureShares(const Transform& toLight, Shares& shares) {
  for (int channel = 0; channel < 3; ++channel) {
    for (int level = 0; level < 256; ++level) {
      std::array<float, 3> color{};
      color[channel] = static_cast<float>(level) / 255;
      cmsDoTransform(toLight.get(), color.data(), &shares[channel][level], 1);
    }
  }
  // Black is in all three, and must count once.
  const Floats black = shares[0][0];
  for (const int channel : {1, 2}) {
    for (Floats& share : shares[channel]) share -= black;
  }
}

bool isSrgb(const Shares& shares) {
  for (int level = 0; level < 256; ++level) {
    const float light = toLinear(static_cast<float>(level));
    const float tolerance = (toLinear(static_cast<float>(level) + 0.5f) - light);
    for (int from = 0; from < 3; ++from) {
      for (int to = 0; to < 3; ++to) {
        const float expected = from == to ? light : 0;
        if (!(std::abs(shares[from][level][to] - expected) <= tolerance / (from == to ? 1 : 4)))
          return false;
      }
    }
  }
  return true;
}

/// Three lookups and a sum for each pixel, which is several times as fast as the library's own
/// loop.
void applyShares(const Shares& shares, Photo& photo) {
  constexpr float kSteps = 16384;
  std::vector<uint8_t> table;
  for (int level = 0; level < 255; ++level) {
    const float upperEdge = toLinear(static_cast<float>(level) + 0.5f);
    table.resize(static_cast<size_t>(std::ceil(upperEdge * kSteps)), level);
  }
  table.resize(static_cast<size_t>(kSteps) + 1, 255);
  const uint8_t* levels = table.data();
  for (Rgba& pixel : photo) {
    const Floats light = shares[0][pixel.r] + shares[1][pixel.g] + shares[2][pixel.b];
    // Unlike `simd::clamp`, this order turns the NaN of a damaged profile to 0.
    const simd::Ints steps =
        simd::roundToInts(simd::min(simd::max(Floats{}, light), simd::splat(1)) * kSteps);
    pixel = {levels[steps[0]], levels[steps[1]], levels[steps[2]], pixel.a};
  }
}

void convertGray(Photo& photo, const Profile& profile) {
  const Transform transform =
      makeTransform(profile, TYPE_GRAY_8, makeSrgb(), TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE);
  if (!transform || !std::ranges::all_of(photo, [](Rgba c) { return c.r == c.g && c.g == c.b; }))
    return;
  std::array<Rgba, 256> colors{};
  for (int level = 0; level < 256; ++level) {
    const auto gray = static_cast<uint8_t>(level);
    cmsDoTransform(transform.get(), &gray, &colors[level], 1);
  }
  for (Rgba& pixel : photo) {
    const uint8_t level = colors[pixel.g].g;
    pixel = {level, level, level, pixel.a};
  }
}

}  // namespace

void convertToSrgb(Photo& photo, Bytes bytes) {
  const Profile profile = openProfile(bytes);
  if (!profile) return;
  const cmsColorSpaceSignature space = cmsGetColorSpace(profile.get());
  if (space == cmsSigGrayData) return convertGray(photo, profile);
  if (space != cmsSigRgbData) return;

  const bool hasTable =
      cmsIsTag(profile.get(), cmsSigAToB0Tag) != 0 || cmsIsTag(profile.get(), cmsSigDToB0Tag) != 0;
  if (hasTable) {
    if (const Transform transform = makeTransform(profile, TYPE_RGBA_8, makeSrgb(), TYPE_RGBA_8))
      apply(transform, photo);
    return;
  }
  // Curves and a matrix, as cameras and phones embed.
  const Transform toLight =
      makeTransform(profile, TYPE_RGB_FLT, makeLinearSrgb(), TYPE_RGB_FLT, cmsFLAGS_NOOPTIMIZE);
  if (!toLight) return;
  Shares shares{};
  measureShares(toLight, shares);
  if (!isSrgb(shares)) applyShares(shares, photo);
}

void convertInksToSrgb(Photo& photo, Bytes bytes) {
  const Profile profile = openProfile(bytes);
  const bool isForInks = profile && cmsGetColorSpace(profile.get()) == cmsSigCmykData;
  const Transform transform = isForInks
                                  ? makeTransform(profile, TYPE_CMYK_8_REV, makeSrgb(), TYPE_RGBA_8)
                                  : Transform(nullptr, cmsDeleteTransform);
  if (transform) apply(transform, photo);
  for (Rgba& pixel : photo) {
    const int paper = transform ? 255 : pixel.a;
    const auto shade = [&](int level) { return static_cast<uint8_t>((level * paper + 127) / 255); };
    pixel = {shade(pixel.r), shade(pixel.g), shade(pixel.b), 255};
  }
}

}  // namespace rgbd
