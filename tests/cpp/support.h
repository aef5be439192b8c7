#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <random>

#include "rgbd/error.h"
#include "scene/scene.h"

namespace rgbd::test {

inline std::vector<uint8_t> readFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// An image whose pixel at (x, y) is `pixelAt(x, y)`.
template <class Function>
auto draw(Size size, Function pixelAt) {
  Image<decltype(pixelAt(0, 0))> image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image(x, y) = pixelAt(x, y);
  }
  return image;
}

inline Photo noisePhoto(Size size, unsigned seed) {
  std::mt19937 random(seed);
  const auto level = [&] { return static_cast<uint8_t>(random() % 256); };
  return draw(size, [&](int, int) { return Rgba{level(), level(), level(), 255}; });
}

inline bool isInDisc(Size size, int x, int y) {
  return std::hypot(x - size.width / 2.0, y - size.height / 2.0) < size.height / 4.0;
}

/// A near red disc in the middle of a far grey wall.
inline Scene discScene(Size size = {128, 96}) {
  const auto color = [&](int x, int y) {
    return isInDisc(size, x, y) ? Rgba{220, 50, 40, 255} : Rgba{120, 130, 125, 255};
  };
  const auto nearness = [&](int x, int y) { return isInDisc(size, x, y) ? 1.0f : 0.0f; };
  return {draw(size, color), {draw(size, nearness), 0.5f}};
}

/// The code of the Error that `work` throws, if it throws one.
template <class Work>
std::optional<ErrorCode> errorOf(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

}  // namespace rgbd::test
