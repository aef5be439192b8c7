#include "depth/panels.h"

#include "depth/panel_layout.h"
#include "depth/sketch.h"

namespace rgbd {

std::optional<Raster> takeDepthPanel(Raster& picture) {
  const Photo* whole = picture.color();
  if (whole == nullptr || picture.format.placement != Placement::WholeFile) return std::nullopt;
  for (const Arrangement arrangement : {Arrangement::SideBySide, Arrangement::TopAndBottom}) {
    const auto panels = findPanels(*whole, arrangement);
    if (!panels) continue;
    const std::array codings{findCoding(*whole, (*panels)[0]), findCoding(*whole, (*panels)[1])};
    if (codings[0] == codings[1]) continue;
    for (const int side : {1, 0}) {
      const std::optional<Coding> coding = codings[side];
      const Box depthPart = (*panels)[side];
      const Box photoPart = (*panels)[1 - side];
      if (!coding) continue;
      const PhotoSketch photo(*thinForSketch(picture, photoPart).color());
      const DepthSketch sketch = sketchAsDepth(picture, depthPart, *coding);
      // Nothing but depth is drawn in hues or packed, so less is asked of those.
      const bool isTelltale = coding->kind == Coding::Kind::Hue || coding->isPacked();
      const float leastAgreement = isTelltale ? kClearAgreement / 2 : kClearAgreement;
      if (!showsDepthOf(sketch, photo, leastAgreement)) continue;
      Raster depth = crop(picture, depthPart);
      depth.format.placement = Placement::SideBySide;
      picture = crop(picture, photoPart);
      return depth;
    }
  }
  return std::nullopt;
}

}  // namespace rgbd
