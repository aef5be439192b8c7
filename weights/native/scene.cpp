// Scenes for training, made as they are for users. See training/core.py.
#include "scene/scene.h"

#include "guard.h"
#include "picture/open.h"

using namespace rgbd;

extern "C" {

/// `depth` may be null.
const char* readScene(const uint8_t* photo, size_t photoSize, const uint8_t* depth,
                      size_t depthSize, Scene** scene) {
  return guarded([&] {
    const auto depthFile = depth != nullptr ? std::optional(Bytes{depth, depthSize}) : std::nullopt;
    const Picture picture = openPicture({photo, photoSize}, depthFile, {.isColorOnly = !depthFile});
    *scene = new Scene(picture.photo(), picture.depth());
  });
}

/// `nearness` may be null, and may have NaN for holes.
const char* makeScene(const Rgba* color, const float* nearness, int width, int height,
                      Scene** scene) {
  return guarded([&] {
    const Size size{width, height};
    const Depth depth{nearness != nullptr ? Map::copyOf(size, nearness) : Map{}, Near::High};
    *scene = new Scene(Photo::copyOf(size, color), nearness != nullptr ? &depth : nullptr);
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
