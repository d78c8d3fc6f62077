/*
 * Instruction sets. A file named *.isa.c is compiled once for each, with ISA_VECTOR_BYTES set to
 * 8, 32 or 64, and names what it exports with ISA_NAME.
 */
#pragma once

typedef enum { ISA_SCALAR, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa;

extern const char *const isa_names[ISA_COUNT + 1];

/* The best one that the processor has and MAZELAB_ISA allows. */
Isa isa_best(void);

#define ISA_PASTE_(name, suffix) name##_##suffix
#define ISA_PASTE(name, suffix) ISA_PASTE_(name, suffix)
#define ISA_NAME(name) ISA_PASTE(name, ISA_SUFFIX)

/* Declares every build of a function, given a function type. */
#define ISA_DECLARE(Type, name) Type name##_scalar, name##_avx2, name##_avx512

#ifdef __x86_64__
#define ISA_BUILD(name, suffix) name##_##suffix
#else
#define ISA_BUILD(name, suffix) name##_scalar
#endif

/* The build of a function that isa_best() names. */
#define ISA_PICK(name)                                                                             \
    (isa_best() == ISA_AVX512 ? ISA_BUILD(name, avx512)                                            \
     : isa_best() == ISA_AVX2 ? ISA_BUILD(name, avx2)                                              \
                              : name##_scalar)
