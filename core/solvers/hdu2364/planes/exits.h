/* The few places in a window at which an escape shows, for *.isa.c files. */
#pragma once

#include "core/solvers/hdu2364/planes/window.h"

typedef struct {
    Lanes squares;
    const Lanes *plane;
    Colour colour; /* of the exits: they are those squares if STORED, and else the next ones */
} Watch;

typedef struct {
    Watch *first, *end;
} Exits;

TEMPLATE void add_watch(Exits *exits, const Stripe *stripe, Heading heading, Lanes squares,
                        Colour colour) {
    *exits->end = (Watch){squares, &stripe->leaving[heading].all, colour};
    exits->end += lanes_any(squares);
}

/* A walker that has come to an exit is set to leave it along the edge. */
TEMPLATE void watch_side(Exits *exits, const Window *window, int column, Heading outwards) {
    const uint64_t bit = (1 | (uint64_t)window->is_folded << 32) << column / 2;
    const int parity = column % 2; /* of the rows that store this column */
    const Stripe *end = window->stripes + window->depth;
    Lanes any = {0};
    for (const Stripe *stripe = window->stripes; stripe < end; stripe += 2)
        any |= stripe[parity].terrain[STORED].floor | stripe[!parity].terrain[PASSED].floor;
    if (!lanes_any(any & bit))
        return;
    for (const Stripe *stripe = window->stripes; stripe < end; stripe += 2) {
        add_watch(exits, stripe + parity, NORTH, stripe[parity].terrain[STORED].floor & bit,
                  STORED);
        const bool is_next_pair = outwards == EAST && parity == 0;
        const Lanes passed = stripe[!parity].terrain[PASSED].floor & bit;
        add_watch(exits, stripe + !parity, outwards, passed >> (int)is_next_pair, PASSED);
    }
}

TEMPLATE Lanes only_row(const Window *window, Row row, Lanes rows) {
    const uint64_t bits = window->is_folded ? (uint64_t)UINT32_MAX << row.bit : UINT64_MAX;
    return rows & lanes_only(row.lane, bits);
}

TEMPLATE void watch_end(Exits *exits, const Window *window, int32_t y, Heading outwards) {
    const int step = outwards == NORTH ? -1 : 1;
    const Row edge = window_row(window, y), inner = window_row(window, y - step);
    add_watch(exits, edge.stripe, WEST, only_row(window, edge, edge.stripe->terrain[STORED].floor),
              STORED);
    add_watch(exits, inner.stripe, outwards,
              only_row(window, inner, inner.stripe[step].terrain[PASSED].floor), PASSED);
}

static inline Exits find_exits(const Window *window, const Grid *grid, Arena *scratch) {
    Watch *room = arena_array(scratch, Watch, 2 * window->depth + 4);
    Exits exits = {room, room};
    const int last = grid->width - 1 - window->left;
    if (window->left == 0)
        watch_side(&exits, window, 0, WEST);
    if (!window->is_folded || last < FOLDED_WIDTH)
        watch_side(&exits, window, last, EAST);
    watch_end(&exits, window, 0, NORTH);
    watch_end(&exits, window, grid->height - 1, SOUTH);
    return exits;
}

TEMPLATE bool any_escapes(Exits exits) {
    Lanes found = {0};
    for (const Watch *watch = exits.first; watch < exits.end; watch++)
        found |= watch->squares & *watch->plane;
    return lanes_any(found);
}

/* The moves that the first to escape has still to make, if any does. */
TEMPLATE uint32_t moves_to_escape(Exits exits) {
    Lanes out = {0};
    for (const Watch *watch = exits.first; watch < exits.end; watch++)
        out |= watch->squares & *watch->plane & -(uint64_t)(watch->colour == STORED);
    return !lanes_any(out);
}
