// The core without WebAssembly: prints the box of each object that stands out.
#include <rgbd/saliency.h>

#include <cstdio>
#include <fstream>
#include <iterator>

namespace {

std::vector<uint8_t> readFile(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::string("Cannot read ") + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("Usage: saliency WEIGHTS PHOTO DEPTH");
  const auto network = rgbd::loadNetwork(readFile(argv[1]));
  const auto picture = rgbd::open(readFile(argv[2]), readFile(argv[3]));

  const rgbd::Detection found =
      rgbd::detect(*picture, rgbd::methodOf(*network), {.network = network.get()});
  for (const rgbd::SalientObject& object : rgbd::objects(found.map)) {
    const auto [x, y, width, height] = object.box;
    std::printf("%dx%d at %d,%d, score %.2f\n", width, height, x, y, object.score);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
