/*
 * Dijkstra's search over the junctions. Between two of them a walker has no choice, and no other
 * can join it, so it runs there with no queue and leaves no marks. The rule of turning reads the
 * same backwards, so the search can as well go from the edge to the start.
 */
#pragma once

#include "core/solver.h"

#define NO_ESCAPE UINT32_MAX

/* An arrival, after which the walker turns either way. */
typedef struct {
    uint32_t moves;
    Point at;
    Heading turn; /* WEST or NORTH; the opposite heading is the other way */
} Junction;

typedef struct Flood Flood;

typedef struct {
    Grid grid;
    Point start;
    bool is_backwards;
    uint32_t best;    /* the shortest escape so far */
    uint64_t *turned; /* 2 bits a square */
    uint64_t *heap;   /* of packed Junctions, from entry 1 */
    size_t count, capacity;
    Arena *scratch;
    /* What a flood that took over for a while has covered. May be NULL. */
    Flood *flood;
    bool (*is_flooded)(const Flood *flood, Junction junction);
} Search;

/* When junctions come too thick to be worth taking one by one. All are in a unit of one's choice.
 */
typedef struct {
    int64_t per_junction;
    int64_t per_level, per_move; /* what the other method would pay, as against this one */
    int64_t limit;               /* on the loss */
} Budget;

/* The start must not be on the edge. */
Search search_from_start(const Case *maze, Arena *scratch);

/* Starts at the edge, unless more than `most_exits` ways lead out. */
bool search_from_edge(Search *search, const Case *maze, size_t most_exits, Arena *scratch);

/* Sends a walker off a square, unless it faces a wall. */
void search_send(Search *search, Point from, Heading heading, uint32_t moves);

/* The moves to the nearest junction that waits, or NO_ESCAPE. */
uint32_t search_next_moves(const Search *search);

Junction search_take(Search *search);

/* Returns true once `best` is the answer, or false if the budget runs out. */
bool search_run(Search *search, Budget budget);
