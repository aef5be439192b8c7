// The library for native programs. Its functions are those of the package, which docs/interface.md
// describes. Each throws `Error`. One thread at a time may use a Picture or a Network.
#pragma once

#include <string_view>

#include "rgbd/error.h"
#include "rgbd/types.h"

namespace rgbd {

/// From the bytes of files. Without `depth`, a side-by-side picture gives its own.
std::shared_ptr<const Picture> open(Bytes photo, std::optional<Bytes> depth = {},
                                    const DepthHints& hints = {});

/// From pixels and depth values that are already in memory, as a camera gives them. `depth` may be
/// empty.
std::shared_ptr<const Picture> open(Photo photo, Map depth = {}, const DepthHints& hints = {});

/// Upright, and in sRGB.
const Photo& photoOf(const Picture& picture);

/// From the bytes of a weights file.
std::shared_ptr<Network> loadNetwork(Bytes file);

/// The method that the weights were trained for.
std::string_view methodOf(const Network& network);

/// In a video, `previous` is what the same method found in the last frame.
Detection detect(const Picture& picture, std::string_view method, const DetectOptions& options = {},
                 const Detection* previous = nullptr);

/// The things that stand out, best first.
std::vector<SalientObject> objects(const Map& map, const ObjectOptions& options = {});

/// The same, parted by the picture's depth if it has any.
std::vector<SalientObject> objects(const Map& map, const Picture& picture,
                                   const ObjectOptions& options = {});

/// The object must have its shape.
ObjectMask maskOf(const SalientObject& object);

/// The largest box of this shape, placed to keep objects whole.
Box crop(const Map& map, Size shape, std::optional<Focus> focus = {});

Photo thumbnail(const Picture& picture, const Map& map, Size size, std::optional<Focus> focus = {});

/// `edges` is the network of weights/edges.safetensors.
Photo cutout(const Picture& picture, const Map& map, Network& edges,
             const CutoutOptions& options = {});

/// `strength` is from 0 to 4.
Photo blur(const Picture& picture, const Map& map, float strength = 1);

Photo phosphenes(const Picture& picture, const Map& map, Size electrodes);

Map refine(const Map& map, const Picture& picture);

/// `mask` is the bytes of a file.
Scores evaluate(const Map& map, Bytes mask);

std::vector<uint8_t> toPng(const Photo& photo);
std::vector<uint8_t> toPng(const Map& map);

}  // namespace rgbd
