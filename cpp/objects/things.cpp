#include "objects/things.h"

#include "objects/joining.h"
#include "objects/standing.h"

namespace rgbd {
namespace {

/// Takes back the extension of each part that the map had only brushed.
void retract(const Cells& asked, Cells& chosen, Parts& parts) {
  constexpr float kLeastShare = 0.25f;
  std::vector<float> balance(parts.count + 1);
  for (size_t cell = 0; cell < asked.area(); ++cell) {
    if (chosen[cell] == kNothing) continue;
    balance[parts.labels[cell]] += (asked[cell] != kNothing ? 1 : 0) - kLeastShare;
  }
  for (size_t cell = 0; cell < asked.area(); ++cell) {
    if (asked[cell] != kNothing || balance[parts.labels[cell]] >= 0) continue;
    chosen[cell] = kNothing;
    parts.labels[cell] = 0;
  }
}

}  // namespace

Things findThings(const Surface& surface, const Cells& salient) {
  const std::optional<Support> support = findSupport(surface, salient);
  const Map levels = support ? support->levelsOf(surface) : Map(surface.size(), NAN);
  const Cells asked = support ? findStanding(surface, *support, levels, salient) : salient.clone();
  Cells chosen = asked.clone();
  extendGoods(surface, levels, chosen);
  Parts parts = cutIntoParts(surface, chosen);
  retract(asked, chosen, parts);
  joinParts(surface, levels, chosen, parts);

  Things things{std::move(parts.labels), parts.count, Cells(salient.size(), 0)};
  for (int cell = 0; cell < static_cast<int>(salient.area()); ++cell) {
    if (chosen[cell] == kNothing && salient[cell] != 0) things.labels[cell] = kSupport;
    if (chosen[cell] == kNothing || salient[cell] != 0) continue;
    things.added[cell] = 1;
    // The cells beside it may be salient only in part.
    forEachNeighbor<true>(salient.size(), cell, [&](int other) { things.added[other] = 1; });
  }
  return things;
}

}  // namespace rgbd
