/*
 * The jumps that have been made on a grid, kept for the cases that follow. They do not depend on
 * the target, so each is scanned for only once.
 */
#pragma once

#include "core/solvers/octile/quiet.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/metric.h"

typedef struct {
    uint64_t cost;
    uint32_t to;     /* a jump point */
    uint32_t square; /* the same as its own */
} Jump;

/* A square, and the ways on from it. */
typedef struct {
    uint64_t cost; /* the search's own, COST_NONE at first; it is kept in the point `square` */
    uint16_t x, y;
    uint32_t square;  /* the first point on this square */
    uint32_t sibling; /* the next one, or 0 */
    uint32_t first_jump, jump_count;
    uint8_t ways;
    bool is_pause; /* only the rest of a diagonal */
    bool is_explored;
} JumpPoint;

typedef struct {
    Lines lines;
    Quiet quiet;
    GHashTable *squares; /* the first point of each that has any */
    JumpPoint *points;   /* from 1 on */
    size_t point_count, point_capacity;
    Jump *jumps;
    size_t jump_count, jump_capacity;
    Arena *arena;
} Atlas;

Atlas atlas_new(const Grid *grid, Arena *arena);

/* Forgets every point and jump. */
void atlas_empty(Atlas *atlas);

void atlas_clear(Atlas *atlas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Atlas, atlas_clear)

/* Appends a jump. This may move the points. */
void atlas_add_jump(Atlas *atlas, Point to, uint8_t ways, bool is_pause, uint64_t cost);

/* Appends the jumps from a square in those ways. */
typedef void AtlasExplore(Atlas *atlas, Point from, unsigned ways);
ISA_DECLARE(AtlasExplore, atlas_explore);
