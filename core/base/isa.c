#include "core/base/isa.h"

#include <glib.h>
#include <stdatomic.h>

const char *const isa_names[] = {"scalar", "avx2", "avx512", NULL};

static Isa processor_isa(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return ISA_SCALAR;
#ifdef ISA_AVX512_IS_LOWERED
    return ISA_AVX512;
#endif
    const int has_avx512 = __builtin_cpu_supports("avx512bw") &&
                           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return has_avx512 ? ISA_AVX512 : ISA_AVX2;
#else
    return ISA_SCALAR;
#endif
}

static Isa allowed_isa(void) {
    const char *cap = g_getenv("MAZELAB_ISA");
    Isa isa = ISA_SCALAR;
    while (isa < processor_isa() && g_strcmp0(cap, isa_names[isa]) != 0)
        isa++;
    return isa;
}

Isa isa_best(void) {
    static _Atomic Isa known = ISA_COUNT;
    if (known == ISA_COUNT)
        known = allowed_isa();
    return known;
}
