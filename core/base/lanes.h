/* A vector of 64-bit lanes, as wide as the instruction set allows. For *.isa.c files. */
#pragma once

#include "core/base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LANE_COUNT (ISA_VECTOR_BYTES / 8)

#if LANE_COUNT > 1
#include <immintrin.h>
#endif

#ifdef __has_feature
#if __has_feature(thread_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define LANES_ARE_CHECKED
#endif
#endif

/*
 * For a function whose loops must unroll at each call, where their lengths are constants. With a
 * sanitizer's checks in every copy, that would take minutes to compile.
 */
#if defined LANES_ARE_CHECKED || defined MEMORY_IS_SANITIZED || defined __SANITIZE_THREAD__ ||     \
    !defined __OPTIMIZE__
#define TEMPLATE static inline
#define UNROLLED
#else
#define TEMPLATE static inline __attribute__((always_inline))
#ifdef __clang__ /* which, given a count, unrolls by it before the length is known */
#define UNROLLED _Pragma("clang loop unroll(full)")
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#endif

#if LANE_COUNT == 1
typedef uint64_t Lanes;
#else
typedef uint64_t Lanes __attribute__((vector_size(ISA_VECTOR_BYTES)));
#endif

/* The same lanes, one by one. */
typedef union {
    Lanes all;
    uint64_t lane[LANE_COUNT];
} Words;

/* From words that need not be aligned. */
TEMPLATE Lanes lanes_load(const void *words) {
    Lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

#ifdef __clang__
#define SHUFFLE(Type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(Type, a, b, ...) __builtin_shuffle(a, b, (Type){__VA_ARGS__})
#endif
#define LANES_SHUFFLE(a, b, ...) SHUFFLE(Lanes, a, b, __VA_ARGS__)

TEMPLATE bool lanes_any(Lanes lanes) {
#if LANE_COUNT == 8
    const __m256i *halves = (const __m256i *)&lanes, either = halves[0] | halves[1];
    return !_mm256_testz_si256(either, either);
#elif LANE_COUNT == 4
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#else
    return lanes;
#endif
}

TEMPLATE int lanes_count(Lanes lanes) {
    const Words words = {lanes};
    int count = 0;
    UNROLLED
    for (int lane = 0; lane < LANE_COUNT; lane++)
        count += __builtin_popcountll(words.lane[lane]);
    return count;
}

/* `bits` in one lane, and 0 in the others. */
TEMPLATE Lanes lanes_only(unsigned lane, uint64_t bits) {
    static const uint64_t one_lane[2 * LANE_COUNT] = {[LANE_COUNT] = UINT64_MAX};
    return lanes_load(one_lane + LANE_COUNT - lane) & bits;
}
