#include "../cpp/reseal.h"
#include "network/model.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    rgbd::parseModel(rgbd::test::reseal({data, size}));
  } catch (const std::exception&) {
    return 0;
  }
  return 0;
}
