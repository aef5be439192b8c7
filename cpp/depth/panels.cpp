#include "depth/panels.h"

#include <cmath>

#include "base/resize.h"
#include "depth/colormap.h"
#include "depth/panel_layout.h"

namespace rgbd {
namespace {

constexpr int kSide = 64;

/// An edge's direction as a doubled angle, so that its two senses agree. The length is below 1,
/// and near it for a strong edge.
struct Edge {
  float cosine = 0;
  float sine = 0;
};

std::array<float, 3> channelsOf(Rgba c) {
  return {static_cast<float>(c.r), static_cast<float>(c.g), static_cast<float>(c.b)};
}

Image<Edge> findEdges(const Photo& small, float faintestStep) {
  Image<Edge> edges(small.size(), {});
  for (int y = 2; y < kSide - 2; ++y) {
    for (int x = 2; x < kSide - 2; ++x) {
      Edge edge;
      float energy = 3 * faintestStep * faintestStep;
      for (int channel = 0; channel < 3; ++channel) {
        const auto at = [&](int u, int v) { return channelsOf(small(u, v))[channel]; };
        const float across = at(x + 1, y) - at(x - 1, y);
        const float down = at(x, y + 1) - at(x, y - 1);
        edge.cosine += across * across - down * down;
        edge.sine += 2 * across * down;
        energy += across * across + down * down;
      }
      edges(x, y) = {edge.cosine / energy, edge.sine / energy};
    }
  }
  return edges;
}

/// How well the photo's edges follow those of the depth, with the photo moved by `shift`.
float edgeAgreement(const Image<Edge>& depth, const Image<Edge>& photo, int shift) {
  float agreement = 0;
  float total = 1;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const Edge a = depth(x, y);
      const Edge b = photo((x + shift) % kSide, (y + shift) % kSide);
      const float strength = std::hypot(a.cosine, a.sine);
      agreement += strength * (a.cosine * b.cosine + a.sine * b.sine);
      total += strength * strength;
    }
  }
  return agreement / total;
}

/// The share of pixels that are a peak or a pit. Texture has many, and surfaces in depth have few.
float textureOf(const Photo& small) {
  const auto isExtreme = [](int before, int at, int after) {
    return std::min(at - before, at - after) > 2 || std::max(at - before, at - after) < -2;
  };
  int count = 0;
  for (int y = 1; y < kSide - 1; ++y) {
    for (int x = 1; x < kSide - 1; ++x) {
      count += isExtreme(small(x - 1, y).g, small(x, y).g, small(x + 1, y).g) ||
               isExtreme(small(x, y - 1).g, small(x, y).g, small(x, y + 1).g);
    }
  }
  return static_cast<float>(count) / (kSide * kSide);
}

/// Whether the one is the other in black and white, as in a before-and-after picture.
bool isGrayCopy(const Photo& gray, const Photo& color) {
  float total = 0;
  for (size_t index = 0; index < gray.area(); ++index) {
    const auto [r, g, b] = channelsOf(color[index]);
    total += std::abs(0.3f * r + 0.59f * g + 0.11f * b - static_cast<float>(gray[index].g));
  }
  return total < 6 * static_cast<float>(gray.area());
}

bool showsDepthOf(const Photo& depthPanel, const Photo& photoPanel, bool isGray) {
  const Photo depth = resize(depthPanel, {kSide, kSide});
  const Photo photo = resize(photoPanel, {kSide, kSide});
  const Image<Edge> depthEdges = findEdges(depth, 16);
  const Image<Edge> photoEdges = findEdges(photo, 8);
  const float agreement = edgeAgreement(depthEdges, photoEdges, 0);
  const float byChance = std::max(edgeAgreement(depthEdges, photoEdges, 7),
                                  edgeAgreement(depthEdges, photoEdges, kSide - 7));
  if (agreement < 0.1f || agreement < byChance + 0.05f) return false;
  // A colour map is evidence enough. Grey may be only a black-and-white photo.
  if (!isGray) return true;
  return textureOf(depth) < std::max(0.05f, 0.7f * textureOf(photo)) && !isGrayCopy(depth, photo);
}

}  // namespace

std::optional<Raster> takeDepthPanel(Raster& picture) {
  const Photo* whole = picture.color();
  if (whole == nullptr || picture.format.placement != Placement::WholeFile) return std::nullopt;
  for (const Arrangement arrangement : {Arrangement::SideBySide, Arrangement::TopAndBottom}) {
    const auto panels = findPanels(*whole, arrangement);
    if (!panels) continue;
    const std::array colorings{findDepthColoring(*whole, (*panels)[0]),
                               findDepthColoring(*whole, (*panels)[1])};
    if (colorings[0] == colorings[1]) continue;
    for (const int side : {1, 0}) {
      if (colorings[side] == nullptr) continue;
      Raster depth = crop(picture, (*panels)[side]);
      Raster photo = crop(picture, (*panels)[1 - side]);
      if (!showsDepthOf(*depth.color(), *photo.color(), colorings[side] == &kGray)) continue;
      depth.format.placement = Placement::SideBySide;
      picture = std::move(photo);
      return depth;
    }
  }
  return std::nullopt;
}

}  // namespace rgbd
