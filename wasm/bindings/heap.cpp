#include <emscripten/bind.h>
#include <malloc.h>

EMSCRIPTEN_BINDINGS(heap) {
  emscripten::function("bytesInUse", +[] { return static_cast<double>(mallinfo().uordblks); });
}
