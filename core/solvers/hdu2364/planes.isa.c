/*
 * The bit-parallel search: for each heading, a plane of the squares that a walker may leave that
 * way. A move changes the colour of the checkerboard, so the colours are kept apart, which makes a
 * row half as wide. Only the start's colour is stored: a pass makes two moves, the first of them in
 * registers. Row y is in lane y / depth of vector y % depth.
 */
#include "core/solvers/flood/lanes.h"
#include "core/solvers/hdu2364/variants.h"

enum { PASSES_BETWEEN_COUNTS = 6, MOST_NARROW = MOST_HANDED_BACK / 4 };

typedef struct {
    Words leaving[4];
} Walkers;

typedef struct {
    Lanes floor;
    Lanes corridor; /* floor with no turn: wall on both sides, one way or the other */
} Terrain;

typedef struct {
    uint64_t *word, mask;
} Bit;

typedef struct {
    Bit *bits;
    size_t count;
} Watch;

struct Flood {
    int depth;  /* even, so that a vector's rows all start on one colour */
    int colour; /* the start's */
    Terrain *terrain[2];
    Walkers *walkers; /* with a vector to spare at each end */
    Words *fresh;     /* the squares that a counted pass added to */
    Watch exits[2];   /* set by a walker that is on an exit, and by one that faces one */
};

/* Parts the bits: the even ones go to the low half, and the odd ones to the high. */
TEMPLATE Lanes unzip(Lanes bits) {
    static const uint64_t swapped[] = {0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0,
                                       0x0000ff000000ff00, 0x00000000ffff0000};
    UNROLLED
    for (unsigned stage = 0; stage < 5; stage++) {
        const Lanes change = (bits ^ bits >> (1U << stage)) & swapped[stage];
        bits ^= change ^ change << (1U << stage);
    }
    return bits;
}

static void load_floor(const Flood *flood, const Grid *grid) {
    const uint64_t low_half = UINT32_MAX, has_second = grid->stride > 1 ? UINT64_MAX : 0;
    for (int i = 0; i < flood->depth; i++) {
        Words first, second;
        UNROLLED
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            const uint64_t *row = grid_row(grid, MIN(lane * flood->depth + i, grid->height));
            first.lane[lane] = row[0];
            second.lane[lane] = row[1];
        }
        const Lanes left = unzip(first.all), right = unzip(second.all & has_second);
        flood->terrain[i % 2][i].floor = (left & low_half) | right << 32;
        flood->terrain[1 - i % 2][i].floor = left >> 32 | (right & ~low_half);
    }
}

static void find_corridors(const Flood *flood, int colour) {
    const Terrain *other = flood->terrain[1 - colour];
    const int last = flood->depth - 1;
    for (int i = 0; i <= last; i++) {
        const Lanes above = i > 0 ? other[i - 1].floor : lanes_from_before(other[last].floor);
        const Lanes below = i < last ? other[i + 1].floor : lanes_from_after(other[0].floor);
        const Lanes row = other[i].floor, beside = row | ((i + colour) % 2 ? row >> 1 : row << 1);
        Terrain *terrain = &flood->terrain[colour][i];
        terrain->corridor = terrain->floor & ~(beside & (above | below));
    }
}

static Bit bit_at(const Flood *flood, Point at, Heading heading) {
    Words *words = &flood->walkers[at.y % flood->depth].leaving[heading];
    return (Bit){&words->lane[at.y / flood->depth], UINT64_C(1) << at.x / 2};
}

static bool is_stored(const Flood *flood, Point at) {
    return (at.x + at.y) % 2 == flood->colour;
}

static void watch_exits(Flood *flood, const Grid *grid, Arena *scratch) {
    const size_t most = 2 * (size_t)(grid->width + grid->height);
    Arrival *ways_in = arena_array(scratch, Arrival, most + 1);
    const size_t count = list_ways_in(grid, most, ways_in);
    for (int ahead = 0; ahead < 2; ahead++)
        flood->exits[ahead] = (Watch){arena_array(scratch, Bit, count), 0};
    for (size_t i = 0; i < count; i++) {
        const Point inside = arrival_square(ways_in[i]);
        const Heading out = heading_turn(arrival_heading(ways_in[i]), 2);
        const bool is_ahead = is_stored(flood, inside);
        const Bit bit = is_ahead ? bit_at(flood, inside, out)
                                 : bit_at(flood, point_step(inside, out), heading_turn(out, 1));
        Watch *watch = &flood->exits[is_ahead];
        if (watch->count && watch->bits[watch->count - 1].word == bit.word)
            watch->bits[watch->count - 1].mask |= bit.mask;
        else
            watch->bits[watch->count++] = bit;
    }
}

static Flood *new_flood(const Search *search, Arena *scratch) {
    Flood *flood = arena_array(scratch, Flood, 1);
    flood->depth = (search->grid.height + 2 * LANE_COUNT - 1) / (2 * LANE_COUNT) * 2;
    flood->colour = (search->start.x + search->start.y) % 2;
    const size_t bytes = (size_t)(flood->depth + 2) * sizeof(Walkers);
    flood->walkers = (Walkers *)memset(arena_take(scratch, bytes), 0, bytes) + 1;
    flood->fresh = arena_array(scratch, Words, flood->depth);
    flood->terrain[0] = arena_array(scratch, Terrain, flood->depth);
    flood->terrain[1] = arena_array(scratch, Terrain, flood->depth);
    load_floor(flood, &search->grid);
    find_corridors(flood, 0);
    find_corridors(flood, 1);
    watch_exits(flood, &search->grid, scratch);
    return flood;
}

typedef struct {
    Lanes west, north, east, south;
} Ways;

/* Moves walkers onto one vector's rows. */
TEMPLATE Ways arrive(Ways from, const Terrain *terrain, bool has_odd_columns) {
    const Lanes west = from.west >> (int)has_odd_columns, east = from.east << (int)!has_odd_columns;
    const Lanes along_row = (west | east) & terrain->floor;
    const Lanes along_column = (from.north | from.south) & terrain->floor;
    return (Ways){
        along_column | (west & terrain->corridor), along_row | (from.north & terrain->corridor),
        along_column | (east & terrain->corridor), along_row | (from.south & terrain->corridor)};
}

/* The stored walkers that head for one vector's rows. */
TEMPLATE Ways heading_for(const Walkers *rows) {
    return (Ways){rows->leaving[WEST].all, rows[1].leaving[NORTH].all, rows->leaving[EAST].all,
                  rows[-1].leaving[SOUTH].all};
}

/* Returns the squares at which something was added. */
TEMPLATE Lanes store(Walkers *rows, Ways ways) {
    const Lanes added[4] = {ways.west, ways.north, ways.east, ways.south};
    Lanes fresh = {0};
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        fresh |= added[heading] & ~rows->leaving[heading].all;
        rows->leaving[heading].all |= added[heading];
    }
    return fresh;
}

/* Makes two moves. */
TEMPLATE void pass(const Flood *flood, int colour, bool counts) {
    const int last = flood->depth - 1;
    Walkers *walkers = flood->walkers;
    Words *fresh = flood->fresh;
    const Terrain *own = flood->terrain[colour], *other = flood->terrain[!colour];
    walkers[-1].leaving[SOUTH].all = lanes_from_before(walkers[last].leaving[SOUTH].all);
    walkers[last + 1].leaving[NORTH].all = lanes_from_after(walkers[0].leaving[NORTH].all);

    Ways here = arrive(heading_for(walkers), other, !colour);
    const Lanes beneath_last = lanes_from_after(here.north);
    Lanes from_above =
        lanes_from_before(arrive(heading_for(&walkers[last]), &other[last], colour).south);
    for (int pair = 0; pair < last; pair += 2) {
        UNROLLED
        for (int i = pair; i < pair + 2; i++) {
            const bool is_odd = colour ^ (i - pair);
            const Ways below = i - pair == 1 && i == last
                                   ? (Ways){.north = beneath_last}
                                   : arrive(heading_for(&walkers[i + 1]), &other[i + 1], is_odd);
            const Ways coming = {here.west, below.north, here.east, from_above};
            const Lanes added = store(&walkers[i], arrive(coming, &own[i], is_odd));
            if (counts)
                fresh[i].all = added;
            from_above = here.south;
            here = below;
        }
    }
}

static __attribute__((noinline)) void make_pass(const Flood *flood, bool counts) {
    if (counts)
        flood->colour ? pass(flood, 1, true) : pass(flood, 0, true);
    else
        flood->colour ? pass(flood, 1, false) : pass(flood, 0, false);
}

static bool is_set(Watch watch) {
    uint64_t set = 0;
    for (size_t i = 0; i < watch.count; i++)
        set |= *watch.bits[i].word & watch.bits[i].mask;
    return set;
}

static void set_leaving(const Flood *flood, Point at, Heading heading) {
    const Bit bit = bit_at(flood, at, heading);
    *bit.word |= bit.mask;
}

/* Takes in the search's walkers that are due. One on the other colour is put a move back. */
static void admit(const Flood *flood, Search *search, uint32_t moves) {
    for (Arrival arrival = 0; (arrival = search_take(search, moves + 1));) {
        const Point at = arrival_square(arrival);
        const Heading heading = arrival_heading(arrival);
        if (!is_stored(flood, at))
            set_leaving(flood, point_step(at, heading_turn(heading, 2)), heading);
        else if (grid_on_edge(&search->grid, at))
            search->best = MIN(search->best, moves);
        else
            for (unsigned ways = ways_on(heading, open_sides(&search->grid, at)); ways;
                 ways &= ways - 1)
                set_leaving(flood, at, (Heading)__builtin_ctz(ways));
    }
}

/* Lists the squares that the last pass added to, or returns -1 if they exceed `most`. */
static int list_front(const Flood *flood, int most, Point *front) {
    int count = 0;
    for (int i = 0; i < flood->depth; i++) {
        const Words *fresh = &flood->fresh[i];
        for (int lane = lanes_any(fresh->all) ? 0 : LANE_COUNT; lane < LANE_COUNT; lane++) {
            for (uint64_t bits = fresh->lane[lane]; bits; bits &= bits - 1) {
                if (count == most)
                    return -1;
                front[count++] = (Point){2 * __builtin_ctzll(bits) + (i + flood->colour) % 2,
                                         lane * flood->depth + i};
            }
        }
    }
    return count;
}

static bool hand_back(const Flood *flood, Search *search, int narrow, uint32_t moves) {
    Point front[MOST_NARROW];
    const int count = list_front(flood, MIN(narrow, MOST_NARROW), front);
    for (int i = 0; i < count; i++) {
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            const Bit bit = bit_at(flood, front[i], heading);
            if (*bit.word & bit.mask && grid_is_floor(&search->grid, point_step(front[i], heading)))
                search_add_sleeper(search, arrival_moved(arrival_at(front[i], moves), heading));
        }
    }
    return count >= 0;
}

void ISA_NAME(planes_flood)(Search *search, int narrow, Arena *scratch) {
    if (!search->flood)
        search->flood = new_flood(search, scratch);
    const Flood *flood = search->flood;
    uint32_t due = search_next_moves(search);
    if (due == NO_ESCAPE)
        return;
    for (uint32_t moves = due & ~1U, passes = 0; moves < search->best; moves += 2, passes++) {
        const bool was_counted = passes > 0 && passes % PASSES_BETWEEN_COUNTS == 0;
        if (is_set(flood->exits[0]))
            search->best = moves;
        else if (was_counted && hand_back(flood, search, narrow, moves))
            return;
        if (due <= moves + 1) {
            admit(flood, search, moves);
            due = search_next_moves(search);
        }
        if (is_set(flood->exits[1]))
            search->best = MIN(search->best, moves + 1);
        if (moves + 2 < search->best)
            make_pass(flood, (passes + 1) % PASSES_BETWEEN_COUNTS == 0);
    }
    search->count = search->sleeper_count = 0;
}
