#include "base/simd.h"

namespace rgbd::simd {

const Ints kHiddenZeros{};

}  // namespace rgbd::simd
