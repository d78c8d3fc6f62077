/*
 * A narrow front would wait for the queue at every level, so it is moved on without one: along bare
 * corridors by a look-up for each stride, and along regular ones by the processor's prediction.
 */
#pragma once

#include "core/solvers/shortest/queue.h"

enum {
    PARTY = 4,    /* the most entries that follow bare corridors together */
    STRAIGHT = 8, /* levels without a turn, after which more are expected */
};

/* An entry outside the queue. */
typedef struct {
    uint8_t *square;
    ptrdiff_t step;
    uint8_t mark;
    uint8_t expected; /* the byte of its square, while it cruises */
} Walker;

static inline Walker walker_of(const Search *search, Entry entry) {
    return (Walker){search->squares + entry / 16, search->steps->of[entry % 16 / 2], mark_of(entry),
                    0};
}

static inline Entry entry_of(const Search *search, Walker walker) {
    Entry stride = 0;
    for (Entry i = 1; i < STRIDES; i++)
        stride += i * (search->steps->of[i] == walker.step);
    return 16 * (Entry)(walker.square - search->squares) + 2 * stride + walker.mark - ONLY_WEST;
}

/* Moves the walkers on in turn, until one finds another byte than it expects. Returns the moves. */
TEMPLATE ptrdiff_t cruise(Walker *walkers, ptrdiff_t count) {
    for (ptrdiff_t moves = 0;; moves += count) {
        UNROLLED
        for (ptrdiff_t i = 0; i < count; i++) {
            if (*walkers[i].square != walkers[i].expected)
                return moves + i;
            *walkers[i].square = walkers[i].mark;
            walkers[i].square += walkers[i].step;
        }
    }
}

/* Moves the walkers from `first` on through a square of corridor, and notes any `turns`. Returns
 * the one that could not, or `count`. */
TEMPLATE ptrdiff_t walk(const Steps *steps, Walker *walkers, ptrdiff_t first, ptrdiff_t count,
                        ptrdiff_t *turns) {
    UNROLLED
    for (ptrdiff_t i = 0; i < count; i++) {
        if (i < first)
            continue;
        Walker *walker = &walkers[i];
        walker->expected = *walker->square;
        const ptrdiff_t turn = steps->turns[walker->expected];
        if (turn == NO_CORRIDOR)
            return i;
        *walker->square = walker->mark;
        walker->square = walker->square + walker->step + turn;
        walker->step += turn;
        *turns |= turn;
    }
    return count;
}

/* Takes out entries for as long as they are in bare corridors. Returns how many levels. */
TEMPLATE int64_t follow(Search *search, ptrdiff_t count) {
    const Steps *steps = search->steps;
    Walker walkers[PARTY];
    UNROLLED
    for (ptrdiff_t i = 0; i < count; i++)
        walkers[i] = walker_of(search, search->head[i]);
    int64_t levels = 0;
    ptrdiff_t done;
    for (ptrdiff_t turns = 0; (done = walk(steps, walkers, 0, count, &turns)) == count;) {
        if (++levels % STRAIGHT)
            continue;
        if (!turns) {
            const ptrdiff_t moves = cruise(walkers, count);
            levels += moves / count;
            if ((done = walk(steps, walkers, moves % count, count, &turns)) < count)
                break;
            levels++;
        }
        turns = 0;
    }
    UNROLLED
    for (ptrdiff_t i = 0; i < count; i++)
        search->head[i < done ? count + i : i] = entry_of(search, walkers[i]);
    search->head += done;
    search->tail += done;
    search->level += levels;
    return levels;
}

/* Whether the waiting level is the one before again, with all the entries of an end moved alike. */
static inline bool repeats(const Search *search, ptrdiff_t count) {
    if (search->tail - search->head != count)
        return false;
    const Entry *now = search->head, *before = now - count;
    const Entry shifts[2] = {now[0] - before[0], now[count - 1] - before[count - 1]};
    Entry differences = (shifts[FROM_START] | shifts[FROM_GOAL]) % 16;
    for (ptrdiff_t i = 0; i < count; i++)
        differences |= (now[i] - before[i]) ^ shifts[before[i] % 2];
    return !differences;
}

/* Takes out a level, and then each that is the same one moved along. Returns how many of those. */
static inline int64_t repeat(Search *search) {
    const ptrdiff_t count = search->tail - search->head;
    Walker walkers[CONVOY];
    for (ptrdiff_t i = 0; i < count; i++) {
        walkers[i].expected = search->squares[*search->head / 16];
        if (take_out(search, 1, false))
            return 0;
    }
    if (!count || !repeats(search, count))
        return 0;
    open_level(search);
    Entry *now = search->head, shifts[CONVOY];
    for (ptrdiff_t i = 0; i < count; i++) {
        shifts[i] = now[i] - now[i - count];
        walkers[i] = (Walker){search->squares + now[i] / 16, (int32_t)shifts[i] / 16,
                              mark_of(now[i]), walkers[i].expected};
    }
    const ptrdiff_t moves = cruise(walkers, count), levels = moves / count;
    for (ptrdiff_t i = 0; i < count; i++)
        now[i] += (Entry)levels * shifts[i];
    for (ptrdiff_t i = 0; i < moves % count; i++, search->head++)
        search->tail = push(search, search->tail, now[i],
                            search->onward->strides[now[i] % 16][walkers[i].expected]);
    search->level += levels;
    return levels;
}

/* For a queue that holds just one level. True if that was moved on by more than a few. */
static inline bool hurry(Search *search) {
    enum { FEW = 2 };
    const ptrdiff_t count = search->tail - search->head;
    const int64_t levels = count == 2       ? follow(search, 2)
                           : count == 3     ? follow(search, 3)
                           : count == PARTY ? follow(search, PARTY)
                                            : 0;
    return levels > FEW ||
           (count <= CONVOY && search->level_end == search->tail && repeat(search) > FEW);
}
