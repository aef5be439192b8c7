// What a codec may ask of wasm/src/input/codec.ts. A module decodes one file and is then dropped,
// so it frees nothing, and a failure simply throws through it.
#pragma once

#include <cstdint>
#include <cstdlib>

#define HOST_FUNCTION(name) __attribute__((import_module("host"), import_name(#name))) name

enum class Failure : uint8_t { Damaged, Unsupported, OutOfMemory };
enum class Number : uint8_t { Unsigned, Signed, Float };

extern "C" {

/// Each codec's entry. It ends by calling `finish` or `fail`.
void decode(const uint8_t* file, size_t length);

[[noreturn]] void HOST_FUNCTION(fail)(Failure failure, const char* reason);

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

/// Memory that is all zero.
template <class Value>
Value* allocate(uint64_t count) {
  void* memory = count <= SIZE_MAX ? std::calloc(count, sizeof(Value)) : nullptr;
  if (memory == nullptr) fail(Failure::OutOfMemory, "");
  return static_cast<Value*>(memory);
}
