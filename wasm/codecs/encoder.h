// What an encoder may ask of wasm/src/encode.ts.
#pragma once

#include "host.h"

extern "C" {

/// Each encoder's entry. `quality` is from 1 to 100. It ends by calling `finish` or `fail`.
void encode(int width, int height, int quality);

/// Copies `count` rows of the picture, as RGBA with straight alpha.
void HOST_FUNCTION(readRows)(void* pixels, int first, int count);

void HOST_FUNCTION(finish)(const uint8_t* file, size_t length);
}
