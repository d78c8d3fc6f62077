/* Takes rows or columns out of a maze, or repeats them. */
#pragma once

#include "core/case.h"

typedef struct {
    bool is_columns;
    int32_t first;
    int32_t count; /* to take out; below 0, how many lines before `first` to repeat there */
} Cut;

static inline int32_t cut_side(Cut cut, const Grid *grid) {
    return cut.is_columns ? grid->width : grid->height;
}

/* A marker on a line that goes moves to the next one. The result may need repair. */
void cut_apply(Cut cut, const Case *maze, Draft *result);
