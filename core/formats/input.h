/* Cases from files of any format, told apart by content. */
#pragma once

#include "core/problem.h"

typedef struct {
    const Point *from, *to; /* place or replace the markers; may be NULL */
    const char *maps;       /* where else to look for a scenario's map; may be NULL */
} InputSettings;

/* Ending in NULL: the path itself, or the files under a folder that hold cases, sorted. */
GStrv input_list(const char *path, GError **error);

/* Adds every case of one file to the batch. "-" is standard input. */
bool input_load(const Problem *problem, const char *path, const InputSettings *settings,
                Batch *batch, GError **error);
