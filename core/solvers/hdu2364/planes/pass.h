/* Two moves of all the walkers in a window, the first of them in registers. For *.isa.c files. */
#pragma once

#include "core/solvers/hdu2364/planes/window.h"

typedef struct {
    Lanes west, north, east, south;
} Ways;

/* Moves walkers onto squares of even or odd columns. Only corridors tell west from east. */
TEMPLATE Ways arrive(Ways from, const Terrain *terrain, int column, bool has_corridors) {
    if (!has_corridors)
        from.east = from.west;
    const Lanes west = from.west >> column, east = column ? from.east : from.east + from.east;
    const Lanes along_row = (west | east) & terrain->floor;
    const Lanes along_column = (from.north | from.south) & terrain->floor;
    if (!has_corridors)
        return (Ways){along_column, along_row, along_column, along_row};
    return (Ways){
        along_column | (west & terrain->corridor), along_row | (from.north & terrain->corridor),
        along_column | (east & terrain->corridor), along_row | (from.south & terrain->corridor)};
}

TEMPLATE Ways first_move(const Stripe *stripe, int parity, Lanes from_above, Lanes from_below,
                         bool has_corridors) {
    const Ways from = {stripe->leaving[WEST].all, from_below, stripe->leaving[EAST].all,
                       from_above};
    return arrive(from, &stripe->terrain[PASSED], !parity, has_corridors);
}

TEMPLATE void second_move(Stripe *stripe, int parity, Lanes from_above, Ways own, Lanes from_below,
                          bool has_corridors) {
    const Ways from = {own.west, from_below, own.east, from_above};
    const Ways ways = arrive(from, &stripe->terrain[STORED], parity, has_corridors);
    stripe->leaving[WEST].all = ways.west;
    stripe->leaving[NORTH].all = ways.north;
    stripe->leaving[EAST].all = ways.east;
    stripe->leaving[SOUTH].all = ways.south;
}

/* What a pass carries from one pair of stripes to the next. */
typedef struct {
    Stripe *stripe;
    const bool *has_corridors;
    Ways even;        /* after the first move: the walkers on the stripe, */
    Lanes from_above; /* and those that go south from the one above */
} Sweep;

/* Finishes two stripes, and makes the first move on the one after them. */
TEMPLATE void cross(Sweep *sweep, bool has_corridors) {
    Stripe *stripe = sweep->stripe;
    const Heading south = has_corridors ? SOUTH : NORTH;
    const Ways even = sweep->even;
    const Ways odd = first_move(stripe + 1, 1, stripe[0].leaving[south].all,
                                stripe[2].leaving[NORTH].all, has_corridors);
    second_move(stripe, 0, sweep->from_above, even, odd.north, has_corridors);
    sweep->even = first_move(stripe + 2, 0, stripe[1].leaving[south].all,
                             stripe[3].leaving[NORTH].all, has_corridors);
    second_move(stripe + 1, 1, even.south, odd, sweep->even.north, has_corridors);
    sweep->from_above = odd.south;
    sweep->stripe += 2;
}

/* Crosses pairs of stripes before `end`, while they are of one kind. */
TEMPLATE void cross_alike(Sweep *sweep, const Stripe *end, bool has_corridors) {
    do
        cross(sweep, has_corridors);
    while (sweep->stripe < end && *++sweep->has_corridors == has_corridors);
}

/* The last two stripes and the first are the seam, where the blocks meet. */
TEMPLATE void make_pass(const Window *window, bool is_folded, bool seam_has_corridors) {
    Stripe *const first = window->stripes, *const last = first + window->depth - 1;
    const Ways top = first_move(first, 0, from_block_before(last->leaving[SOUTH].all, is_folded),
                                first[1].leaving[NORTH].all, seam_has_corridors);
    const Ways bottom =
        first_move(last, 1, last[-1].leaving[SOUTH].all,
                   from_block_after(first->leaving[NORTH].all, is_folded), seam_has_corridors);
    const Lanes from_below = from_block_after(top.north, is_folded);
    Sweep sweep = {first, window->has_corridors, top, from_block_before(bottom.south, is_folded)};
    while (sweep.stripe < last - 1) {
        if (*sweep.has_corridors)
            cross_alike(&sweep, last - 1, true);
        else
            cross_alike(&sweep, last - 1, false);
    }
    second_move(last - 1, 0, sweep.from_above, sweep.even, bottom.north, seam_has_corridors);
    second_move(last, 1, sweep.even.south, bottom, from_below, seam_has_corridors);
}
