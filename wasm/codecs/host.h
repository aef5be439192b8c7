// What decoders and encoders share. A module works on one file and is then dropped, so it frees
// nothing, and a failure simply throws through it.
#pragma once

#include <cstdint>
#include <cstdlib>

#define HOST_FUNCTION(name) __attribute__((import_module("host"), import_name(#name))) name

enum class Failure : uint8_t { Damaged, Unsupported, OutOfMemory };

extern "C" [[noreturn]] void HOST_FUNCTION(fail)(Failure failure, const char* reason);

/// Memory that is all zero.
template <class Value>
Value* allocate(uint64_t count) {
  void* memory = count <= SIZE_MAX ? std::calloc(count, sizeof(Value)) : nullptr;
  if (memory == nullptr) fail(Failure::OutOfMemory, "");
  return static_cast<Value*>(memory);
}
