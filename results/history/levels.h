/* Change points: where the level of a series of timings moved, and stayed. */
#pragma once

#include <glib.h>

typedef struct {
    size_t index;         /* of the first value at the new level */
    size_t length;        /* how many values stayed there */
    double before, after; /* the two levels */
} LevelChange;

/* Appends the LevelChanges of positive values, in order. A new level needs three values. */
void levels_find_changes(const double *values, size_t count, GArray *changes);
