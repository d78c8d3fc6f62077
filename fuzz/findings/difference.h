/* The first line at which a finding's output parts from the right one. */
#pragma once

#include "fuzz/findings/findings.h"

typedef struct {
    size_t line, field; /* from 0 */
    size_t line_count;  /* of the right output */
    bool has_extra_lines;
    bool is_silent; /* there is no output at all */
    char *right_line, *given_line;
    GStrv right, given; /* their words */
} Difference;

/* `problem` may be NULL. */
Difference difference_find(const Problem *problem, const Finding *finding);

void difference_clear(Difference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Difference, difference_clear)
