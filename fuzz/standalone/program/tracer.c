/* Linked into a user's program: notes the blocks that it runs and how its comparisons come out. */
#include "fuzz/standalone/program/tracer.h"

#include <stdbool.h>

Trace *mazelab_trace;

/* A wild store of the program can reach the trace, so no index in it is taken on trust. */
static inline Site *site_at(const void *address) {
    Trace *trace = mazelab_trace;
    const uint32_t index = (uintptr_t)address / TRACE_BYTES_PER_SITE % TRACE_SITES;
    Site *site = &trace->sites[index];
    if (__builtin_expect(site->count == 0, 0))
        trace->touched[trace->touched_count++ % TRACE_SITES] = index;
    return site;
}

static inline void compare(const void *address, uint64_t gap) {
    Site *site = site_at(address);
    const uint32_t closeness = gap < UINT32_MAX ? UINT32_MAX - (uint32_t)gap : 0;
    site->count += (uint32_t)(site->count == 0) + (gap == 0);
    site->closeness = closeness > site->closeness ? closeness : site->closeness;
}

#define CALLER __builtin_return_address(0)
#define HOOK(name, ...)                                                                            \
    void __sanitizer_cov_trace_##name(__VA_ARGS__);                                                \
    void __sanitizer_cov_trace_##name(__VA_ARGS__)
#define COMPARISON(name, Type)                                                                     \
    HOOK(name, Type a, Type b) {                                                                   \
        compare(CALLER, (uint64_t)(a > b ? a - b : b - a));                                        \
    }

HOOK(pc, void) {
    site_at(CALLER)->count++;
}

COMPARISON(cmp1, uint8_t)
COMPARISON(cmp2, uint16_t)
COMPARISON(cmp4, uint32_t)
COMPARISON(cmp8, uint64_t)
COMPARISON(const_cmp1, uint8_t)
COMPARISON(const_cmp2, uint16_t)
COMPARISON(const_cmp4, uint32_t)
COMPARISON(const_cmp8, uint64_t)

/* Of real numbers and switches, the blocks that they lead to tell enough. */
HOOK(cmpf, __attribute__((unused)) float a, __attribute__((unused)) float b) {
}

HOOK(cmpd, __attribute__((unused)) double a, __attribute__((unused)) double b) {
}

HOOK(switch, __attribute__((unused)) uint64_t value, __attribute__((unused)) void *cases) {
}

/* Texts are as far apart as the number of bytes in which they differ. */
static int compare_texts(const void *address, const unsigned char *a, const unsigned char *b,
                         size_t length, bool ends_at_nul) {
    int order = 0;
    uint64_t gap = 0;
    for (size_t i = 0; i < length; i++) {
        gap += a[i] != b[i];
        order = order ? order : a[i] - b[i];
        if (ends_at_nul && (!a[i] || !b[i]))
            break;
    }
    if (mazelab_trace)
        compare(address, gap);
    return order;
}

int __wrap_strcmp(const void *a, const void *b);
int __wrap_strncmp(const void *a, const void *b, size_t length);
int __wrap_memcmp(const void *a, const void *b, size_t length);

int __wrap_strcmp(const void *a, const void *b) {
    return compare_texts(CALLER, a, b, SIZE_MAX, true);
}

int __wrap_strncmp(const void *a, const void *b, size_t length) {
    return compare_texts(CALLER, a, b, length, true);
}

int __wrap_memcmp(const void *a, const void *b, size_t length) {
    return compare_texts(CALLER, a, b, length, false);
}
