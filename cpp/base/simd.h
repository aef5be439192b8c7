// Four-lane arithmetic on the vector extensions of GCC and Clang, which map one to one onto
// WebAssembly SIMD, SSE and NEON.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace rgbd::simd {

constexpr int kLanes = 4;
using Floats = float __attribute__((vector_size(16)));
using Ints = int32_t __attribute__((vector_size(16)));
using Halves = int16_t __attribute__((vector_size(16)));
using Octets = uint8_t __attribute__((vector_size(16)));

template <class Vector = Floats>
inline Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
inline void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

/// Defined in a file of its own, so that no optimiser knows its value.
extern const Ints kHiddenZeros;  // NOLINT(bugprone-dynamic-static-initializers)

/// Hides that a vector is constant, so that it is made once, outside a loop. LLVM and Binaryen
/// would write it out at each use, where V8 builds it in three instructions.
template <class Vector>
inline Vector held(Vector constant) {
#ifdef __wasm_simd128__
  return std::bit_cast<Vector>(std::bit_cast<Ints>(constant) | kHiddenZeros);
#else
  return constant;
#endif
}

/// In a hot loop, `v * splat(2)` is faster than `v * 2`.
inline Floats splat(float value) {
  const Floats lanes{value, value, value, value};
  return __builtin_constant_p(value) != 0 ? held(lanes) : lanes;
}

inline Floats toFloats(Ints values) { return __builtin_convertvector(values, Floats); }
inline float sum(Floats v) { return (v[0] + v[1]) + (v[2] + v[3]); }
inline Floats min(Floats a, Floats b) { return b < a ? b : a; }
inline Floats max(Floats a, Floats b) { return a < b ? b : a; }
inline Floats abs(Floats v) { return std::bit_cast<Floats>(std::bit_cast<Ints>(v) & INT32_MAX); }

inline Floats clamp(Floats v, float low, float high) {
  return min(max(v, splat(low)), splat(high));
}

/// The bits that all lanes have.
inline int32_t commonBits(Ints v) {
  const auto halves = std::bit_cast<int64_t __attribute__((vector_size(16)))>(v);
  const int64_t both = halves[0] & halves[1];
  return static_cast<int32_t>(both & both >> 32);
}

inline bool any(Ints flags) { return (flags[0] | flags[1] | flags[2] | flags[3]) != 0; }

inline Floats sqrt(Floats v) {
  return Floats{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])};
}

/// a·b + c, in one instruction where there is one.
inline Floats multiplyAdd(Floats a, Floats b, Floats c) {
#ifdef __wasm_relaxed_simd__
  return __builtin_wasm_relaxed_madd_f32x4(a, b, c);
#else
  return a * b + c;
#endif
}

/// For each lane, the sum of the products of the two 16-bit integers in it.
inline Ints multiplyPairs(Ints a, Ints b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_dot_s_i32x4_i16x8(std::bit_cast<Halves>(a), std::bit_cast<Halves>(b));
#elif defined(__SSE2__)
  return __builtin_ia32_pmaddwd128(std::bit_cast<Halves>(a), std::bit_cast<Halves>(b));
#else
  return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
#endif
}

/// Adding this to a small float leaves the nearest integer in the low bits of the sum.
constexpr float kRoundingBias = 0x1.8p23f;

/// The nearest integers, for magnitudes below 2²². It is cheaper than a saturating conversion.
inline Ints roundToInts(Floats v) {
  const Floats bias = splat(kRoundingBias);
  return std::bit_cast<Ints>(v + bias) - std::bit_cast<Ints>(bias);
}

/// eˣ for x below 88, to a relative error of 1e-5. It never gets so small that products of it
/// turn denormal, which would slow every later multiplication.
inline Floats exp(Floats x) {
  const Floats exponent = max(x, splat(-30)) * splat(1.44269504f);
  const Floats biased = exponent + splat(kRoundingBias);
  const Floats fraction = exponent - (biased - splat(kRoundingBias));
  Floats power = multiplyAdd(fraction, splat(9.5701e-3f), splat(5.591786e-2f));
  power = multiplyAdd(power, fraction, splat(0.24024745f));
  power = multiplyAdd(power, fraction, splat(0.6931218f));
  power = multiplyAdd(power, fraction, splat(0.9999993f));
  return std::bit_cast<Floats>(std::bit_cast<Ints>(power) + (std::bit_cast<Ints>(biased) << 23));
}

inline Floats sigmoid(Floats x) { return splat(1) / (splat(1) + exp(min(-x, splat(30)))); }

/// The natural logarithm of a positive number, to within 0.001. It is the float's exponent, plus a
/// cubic that is fitted to the logarithm of its mantissa.
inline Floats log(Floats value) {
  const auto bits = std::bit_cast<Ints>(value);
  const Floats exponent = toFloats((bits >> 23) - 127);
  const Floats m = std::bit_cast<Floats>((bits & 0x7FFFFF) | 0x3F800000) - 1.0f;
  return 0.69314718f * (exponent + m + m * (1.0f - m) * (0.4229f - 0.1592f * m));
}

/// The inverse of `sigmoid`, kept within ±`limit`, which is at most 16.
inline Floats logOdds(Floats probability, float limit) {
  const Floats least = splat(1e-7f);
  return clamp(log(max(probability, least) / max(1.0f - probability, least)), -limit, limit);
}

/// Replaces each value by `function` of it, four at a time.
template <class Function>
inline void transform(float* values, size_t count, Function function) {
  size_t index = 0;
  for (; index + kLanes <= count; index += kLanes) {
    store(values + index, function(load(values + index)));
  }
  for (; index < count; ++index) values[index] = function(splat(values[index]))[0];
}

}  // namespace rgbd::simd
