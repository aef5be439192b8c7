#pragma once

#include "network/runner.h"

namespace rgbd {

/// Runs `count` inputs through a runner planned for `batch`, a few at a time so that they stay in
/// cache. `write` and `read` get an input's index, and its item in the batch.
template <class Write, class Read>
void runInBatches(Runner& runner, int batch, int count, Write write, Read read) {
  for (int first = 0; first < count; first += batch) {
    const int items = std::min(batch, count - first);
    for (int item = 0; item < items; ++item) write(first + item, item);
    runner.run();
    for (int item = 0; item < items; ++item) read(first + item, item);
  }
}

}  // namespace rgbd
