/*
 * A breadth-first search for few walkers. It prepares nothing, and a walker that is alone in a
 * corridor runs to its end and sleeps there until the others have caught up. The rule of turning
 * reads the same backwards, so the search can as well go from the edge to the start.
 */
#pragma once

#include "core/solvers/hdu2364/arrival.h"

enum { MOST_SLEEPERS = 64, MOST_HANDED_BACK = 24 };

typedef struct Flood Flood;

typedef struct {
    Grid grid;
    Point start;
    bool is_backwards;
    uint32_t best;  /* the shortest escape so far, or NO_ESCAPE */
    uint8_t *left;  /* 4 bits a square: the ways by which it has been left; NULL at first */
    Arrival *queue; /* in order of moves */
    Arrival *room;  /* where the queue starts while the search runs */
    size_t count, widest;
    Arrival sleepers[MOST_SLEEPERS]; /* the earliest last; none is earlier than the queue's last */
    size_t sleeper_count;
    Arrival way_back, way_back_end; /* of the last very long run; the end has the moves it takes */
    Arena *scratch;
    Flood *flood; /* of planes_flood(), once it has been called */
} Search;

/* The start must not be on the edge. More than `widest` walkers are too many. */
void search_from_start(Search *search, const Case *maze, size_t widest, Arena *scratch);

/*
 * Tries a search of its own from the edge, since a way out that is barred is mostly barred near
 * there. True if that settles `best`.
 */
bool search_try_backwards(Search *search, size_t widest);

/* True once `best` is the answer. It pauses with too many walkers, or after `patience` moves. */
bool search_run(Search *search, size_t patience);

/* The moves of the earliest walker, or NO_ESCAPE. */
uint32_t search_next_moves(const Search *search);

/* Takes the earliest walker if it has made at most so many moves, or returns 0. */
Arrival search_take(Search *search, uint32_t moves);

/* The queue must be empty. Room is kept for MOST_HANDED_BACK between two runs. */
void search_add_sleeper(Search *search, Arrival arrival);
