/* A binary heap. A key is never lowered: the item is pushed again, and its old entry skipped. */
#pragma once

#include "core/solvers/search/grow.h"

#include <stdbool.h>
#include <stdint.h>

/* Ordered by key, then by item, whose high bits can thus break ties. */
typedef struct {
    uint64_t key, item;
} HeapEntry;

typedef struct {
    HeapEntry *entries;
    size_t count, capacity;
    Arena *arena;
} Heap;

static inline Heap heap_new(Arena *arena) {
    enum { FIRST_CAPACITY = 512 };
    return (Heap){arena_array(arena, HeapEntry, FIRST_CAPACITY), 0, FIRST_CAPACITY, arena};
}

/* As one wide number, which compiles to no branch. */
static inline bool heap_precedes(HeapEntry a, HeapEntry b) {
    return ((__uint128_t)a.key << 64 | a.item) < ((__uint128_t)b.key << 64 | b.item);
}

static inline void heap_lift(HeapEntry *entries, size_t hole, HeapEntry entry) {
    for (; hole && heap_precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

static inline void heap_push(Heap *heap, uint64_t key, uint64_t item) {
    if (heap->count == heap->capacity)
        heap->entries = grow_array(heap->arena, heap->entries, &heap->capacity, sizeof(HeapEntry));
    heap_lift(heap->entries, heap->count++, (HeapEntry){key, item});
}

/* Sinks the hole all the way before filling it, since the last entry mostly belongs low. */
static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry *entries = heap->entries;
    const HeapEntry least = entries[0];
    const size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += heap_precedes(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
    }
    heap_lift(entries, hole, entries[count]);
    return least;
}
