// Scenes for training, made as they are for users. See training/core.py.
#include "scene/scene.h"

#include "base/resize.h"
#include "guard.h"
#include "picture/open.h"

using namespace rgbd;

extern "C" {

/// `depth` may be null. With `longerSide` 0, the scene has the working size.
const char* readScene(const uint8_t* photo, size_t photoSize, const uint8_t* depth,
                      size_t depthSize, int longerSide, Scene** scene) {
  return guarded([&] {
    const auto depthFile = depth != nullptr ? std::optional(Bytes{depth, depthSize}) : std::nullopt;
    const Picture picture = openPicture({photo, photoSize}, depthFile, {.isColorOnly = !depthFile});
    const Size size =
        longerSide > 0 ? fitWithin(picture.size(), longerSide) : workingSize(picture.size());
    *scene = new Scene(picture.photo(), picture.depth(), size);
  });
}

/// `nearness` may be null, and may have NaN for holes. With `side` above 0, the scene is square.
const char* makeScene(const Rgba* color, const float* nearness, int width, int height, int side,
                      Scene** scene) {
  return guarded([&] {
    const Size size{width, height};
    const Depth depth{nearness != nullptr ? Map::copyOf(size, nearness) : Map{}, Near::High};
    *scene = new Scene(Photo::copyOf(size, color), nearness != nullptr ? &depth : nullptr,
                       side > 0 ? Size{side, side} : workingSize(size));
  });
}

const char* measureScene(const Scene* scene, int* sides) {
  sides[0] = scene->size().height;
  sides[1] = scene->size().width;
  return nullptr;
}

const char* copyScene(const Scene* scene, Rgba* color, float* nearness) {
  std::ranges::copy(scene->color(), color);
  if (scene->hasDepth()) std::ranges::copy(scene->nearness(), nearness);
  return nullptr;
}

const char* deleteScene(Scene* scene) {
  delete scene;
  return nullptr;
}
}
