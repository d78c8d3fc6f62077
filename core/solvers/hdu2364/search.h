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
    bool is_backwards, has_tried_backwards;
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

/* The same with no walkers: the caller writes up to MOST_SLEEPERS in the queue. */
void search_open(Search *search, const Case *maze, size_t widest, Arena *scratch);

/*
 * Tries a search of its own from the edge, since a way out that is barred is mostly barred near
 * there. True if that settles `best`. It tries only once.
 */
bool search_try_backwards(Search *search, size_t patience);

/* True once `best` is the answer. It pauses with too many walkers, or after `patience` moves. */
bool search_run(Search *search, size_t patience);

/* The earliest walker, or one of NO_ESCAPE moves. */
static inline Arrival search_next(const Search *search) {
    return search->count           ? search->queue[0]
           : search->sleeper_count ? search->sleepers[search->sleeper_count - 1]
                                   : arrival_at((Point){0, 0}, NO_ESCAPE);
}

static inline uint32_t search_next_moves(const Search *search) {
    return arrival_moves(search_next(search));
}

/* Takes the earliest walker if it has made at most so many moves, or returns 0. */
static inline Arrival search_take(Search *search, uint32_t moves) {
    const Arrival next = search_next(search);
    if (arrival_moves(next) > moves)
        return 0;
    if (search->count) {
        search->count--;
        search->queue++;
    } else {
        search->sleeper_count--;
    }
    return next;
}

/* The queue must be empty. Room is kept for MOST_HANDED_BACK between two runs. */
void search_add_sleeper(Search *search, Arrival arrival);
