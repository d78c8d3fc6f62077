/* The queue of the search by strides. Taking out a square pushes all of its strides by one store.
 */
#pragma once

#include "core/base/lanes.h"
#include "core/solvers/search/grow.h"
#include "core/solvers/shortest/strides.h"

/* 16 * the square's index + 2 * the stride that led to it + the End that it came from. */
typedef uint32_t Entry;
#define STRIDE_BITS 14U
typedef enum { FROM_START, FROM_GOAL } End;

enum {
    BURST = 256, /* the most entries taken out between checks on the queue */
    CONVOY = 16, /* the most entries that move on without it */
};

typedef struct {
    uint8_t *squares; /* open strides, or once visited ONLY_WEST + the End that came */
    const Onward *onward;
    const Steps *steps;
    /* Each level has the start's entries, then the goal's. */
    Entry *queue, *head, *level_end, *tail;
    size_t capacity;
    int64_t level;
} Search;

TEMPLATE Entry *push(const Search *search, Entry *tail, Entry from, size_t strides) {
#if LANE_COUNT == 1
    /* The first few are mostly all. */
    const size_t count = search->onward->count[strides];
    const int32_t *offsets = search->steps->offsets[strides];
    UNROLLED for (size_t i = 0; i < 3; i++) tail[i] = (from & ~STRIDE_BITS) + (Entry)offsets[i];
    for (size_t i = 3; i < count; i++)
        tail[i] = (from & ~STRIDE_BITS) + (Entry)offsets[i];
#else
    Entry __attribute__((vector_size(STRIDES * sizeof(Entry)))) entries;
    memcpy(&entries, search->steps->offsets[strides], sizeof entries);
    entries += from & ~STRIDE_BITS;
    memcpy(tail, &entries, sizeof entries);
#endif
    return tail + search->onward->count[strides];
}

static inline void make_room(Search *search, Arena *scratch) {
    if (search->tail + STRIDES * (BURST + 2 * CONVOY) <= search->queue + search->capacity)
        return;
    const ptrdiff_t waiting = search->tail - search->head;
    memmove(search->queue, search->head, (size_t)waiting * sizeof(Entry));
    if ((size_t)waiting > search->capacity / 2)
        search->queue = grow_array(scratch, search->queue, &search->capacity, sizeof(Entry));
    search->level_end = search->queue + (search->level_end - search->head);
    search->head = search->queue;
    search->tail = search->queue + waiting;
}

static inline uint8_t mark_of(Entry entry) {
    return (uint8_t)(ONLY_WEST + entry % 2);
}

/* Takes out up to `count` entries. True if the ends meet, at the entry that is then at the head. */
TEMPLATE bool take_out(Search *shared, ptrdiff_t count, bool crosses_levels) {
    Search search = *shared;
    const Entry *stop = search.head + count;
    for (; search.head != stop && (!crosses_levels || search.head != search.tail); search.head++) {
        if (crosses_levels) {
            const bool is_new_level = search.head == search.level_end;
            search.level += is_new_level;
            search.level_end += (search.tail - search.level_end) & -(ptrdiff_t)is_new_level;
        }
        const Entry entry = *search.head;
        const uint8_t *onward = search.onward->strides[entry % 16];
        const size_t strides = onward[search.squares[entry / 16]];
        if (strides == ENDS_MEET)
            break;
        search.squares[entry / 16] = mark_of(entry);
        search.tail = push(&search, search.tail, entry, strides);
    }
    *shared = search;
    return search.head != stop && search.head != search.tail;
}

static inline void open_level(Search *search) {
    if (search->head == search->level_end) {
        search->level++;
        search->level_end = search->tail;
    }
}
