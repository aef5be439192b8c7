// What a decoder may ask of wasm/src/input/codec.ts.
#pragma once

#include "host.h"

enum class Number : uint8_t { Unsigned, Signed, Float };

extern "C" {

/// Each decoder's entry. It ends by calling `finish` or `fail`.
void decode(const uint8_t* file, size_t length);

/// Does not return if the size is empty or past the limit.
void HOST_FUNCTION(checkSize)(double width, double height);

void HOST_FUNCTION(setProfile)(const uint8_t* profile, size_t length);
/// Grey in which 0 is white.
void HOST_FUNCTION(setNegative)();
void HOST_FUNCTION(setOrientation)(int orientation);
void HOST_FUNCTION(setExif)(const uint8_t* exif, size_t length);

/// `samples` are interleaved numbers of `bits` bits. The file itself held `storedBits`.
void HOST_FUNCTION(finish)(const void* samples, int width, int height, int channels, Number number,
                           int bits, int storedBits);
}
