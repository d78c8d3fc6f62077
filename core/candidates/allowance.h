/* The limits and environment of a build: the judge's, with allowances for what it runs on. */
#pragma once

#include "core/candidates/candidate.h"

typedef enum {
    RUNTIME_NATIVE,
    RUNTIME_SANITIZED,
    RUNTIME_JAVA,
    RUNTIME_PYTHON,
    RUNTIME_PLUGIN,
} Runtime;

/* How a sanitizer ends a program that it has found a fault in. */
#define SANITIZER_EXIT_STATUS 86

/* What a shell command or script runs on, as far as its words tell. */
Runtime runtime_of_script(const char *words);

/* What an executable runs on, as far as its bytes tell. */
Runtime runtime_of_executable(const char *path);

/* Copies `argv`. `asked` holds the limits that the user set. */
Build build_make(const Problem *problem, const char *const *argv, Runtime runtime,
                 const Limits *asked);
