/* Eight bytes at a time, in one word. */
#pragma once

#include <stdint.h>

#define EVERY_BYTE UINT64_C(0x0101010101010101)

/* A 1 in each byte whose bit is set. */
static inline uint64_t bytes_from_bits(uint8_t bits) {
    const uint64_t picked = bits * EVERY_BYTE & UINT64_C(0x8040201008040201);
    return (picked + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE;
}
