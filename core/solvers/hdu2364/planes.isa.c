/*
 * The bit-parallel search: for each heading, a plane of the squares that a walker may leave that
 * way. A move changes the colour of the checkerboard, so each colour has planes of its own, in
 * which a row is half as wide. Row y is in lane y / depth of vector y % depth.
 */
#include "core/solvers/flood/lanes.h"
#include "core/solvers/hdu2364/variants.h"

#include <string.h>

enum { STEPS_BETWEEN_COUNTS = 12, MOST_NARROW = 8 };

typedef struct {
    Words leaving[4];
} Walkers;

typedef struct {
    Lanes floor;
    Lanes corridor; /* floor with no turn: wall on both sides, one way or the other */
} Terrain;

struct Flood {
    int depth; /* even, so that a vector's rows all start on one colour */
    Terrain *terrain[2];
    Walkers *walkers[2]; /* with a vector to spare at each end */
    Walkers *before;     /* a copy, to tell the front by */
};

/* Parts the bits: the even ones go to the low half, and the odd ones to the high. */
TEMPLATE Lanes unzip(Lanes bits) {
    static const uint64_t swapped[] = {0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0,
                                       0x0000ff000000ff00, 0x00000000ffff0000};
#pragma GCC unroll 5
    for (int stage = 0; stage < 5; stage++) {
        const Lanes change = (bits ^ bits >> (1 << stage)) & swapped[stage];
        bits ^= change ^ change << (1 << stage);
    }
    return bits;
}

static void load_floor(const Flood *flood, const Grid *grid) {
    const uint64_t low_half = UINT32_MAX, has_second = grid->stride > 1 ? UINT64_MAX : 0;
    for (int i = 0; i < flood->depth; i++) {
        Words first, second;
#pragma GCC unroll 8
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

static uint64_t *word_at(const Flood *flood, Point at, Heading heading) {
    const int lane = at.y / flood->depth, i = at.y % flood->depth;
    return &flood->walkers[(at.x + at.y) & 1][i].leaving[heading].lane[lane];
}

static bool is_flooded(const Flood *flood, Junction junction) {
    return (*word_at(flood, junction.at, junction.turn) &
            *word_at(flood, junction.at, junction.turn + 2)) >>
               junction.at.x / 2 &
           1;
}

static Flood *new_flood(const Grid *grid, Arena *scratch) {
    Flood *flood = arena_array(scratch, Flood, 1);
    flood->depth = (grid->height + 2 * LANE_COUNT - 1) / (2 * LANE_COUNT) * 2;
    const size_t bytes = (size_t)(flood->depth + 2) * sizeof(Walkers);
    for (int colour = 0; colour < 2; colour++) {
        flood->terrain[colour] = arena_array(scratch, Terrain, flood->depth);
        flood->walkers[colour] = (Walkers *)memset(arena_take(scratch, bytes), 0, bytes) + 1;
    }
    flood->before = arena_take(scratch, bytes);
    load_floor(flood, grid);
    find_corridors(flood, 0);
    find_corridors(flood, 1);
    return flood;
}

/* Moves walkers onto one vector's rows, and returns those that came along a row. */
TEMPLATE Lanes arrive(const Walkers *restrict from, const Terrain *restrict terrain,
                      Walkers *restrict to, bool has_odd_columns) {
    const Lanes west = from->leaving[WEST].all >> (int)has_odd_columns;
    const Lanes east = from->leaving[EAST].all << (int)!has_odd_columns;
    const Lanes north = from[1].leaving[NORTH].all, south = from[-1].leaving[SOUTH].all;
    const Lanes along_row = (west | east) & terrain->floor;
    const Lanes along_column = (north | south) & terrain->floor;
    to->leaving[WEST].all |= along_column | (west & terrain->corridor);
    to->leaving[EAST].all |= along_column | (east & terrain->corridor);
    to->leaving[NORTH].all |= along_row | (north & terrain->corridor);
    to->leaving[SOUTH].all |= along_row | (south & terrain->corridor);
    return along_row;
}

/* Makes one move onto a colour, and returns whether it reached the first or the last column. */
TEMPLATE bool step(const Flood *flood, int32_t width, int colour) {
    const int depth = flood->depth;
    Walkers *from = flood->walkers[1 - colour], *to = flood->walkers[colour];
    const Terrain *terrain = flood->terrain[colour];
    from[-1].leaving[SOUTH].all = lanes_from_before(from[depth - 1].leaving[SOUTH].all);
    from[depth].leaving[NORTH].all = lanes_from_after(from[0].leaving[NORTH].all);
    Lanes columns[2] = {0}; /* even and odd */
    for (int i = 0; i < depth; i += 2) {
        columns[colour] |= arrive(&from[i], &terrain[i], &to[i], colour);
        columns[!colour] |= arrive(&from[i + 1], &terrain[i + 1], &to[i + 1], !colour);
    }
    const uint64_t last = UINT64_C(1) << (width - 1) / 2;
    return lanes_any((columns[0] & (1 | (width % 2 ? last : 0))) |
                     (columns[1] & (width % 2 ? 0 : last)));
}

static void admit_junctions(const Flood *flood, Search *search, uint32_t moves) {
    while (search_next_moves(search) == moves) {
        const Junction junction = search_take(search);
        *word_at(flood, junction.at, junction.turn) |= UINT64_C(1) << junction.at.x / 2;
        *word_at(flood, junction.at, junction.turn + 2) |= UINT64_C(1) << junction.at.x / 2;
    }
}

/* Lists the squares that are new since the copy was made, or returns -1 if they exceed `most`. */
static int list_front(const Flood *flood, int colour, int most, Point *front) {
    int count = 0;
    for (int i = 0; i < flood->depth; i++) {
        const Words *now = flood->walkers[colour][i].leaving, *before = flood->before[i].leaving;
        Words fresh = {0};
#pragma GCC unroll 4
        for (Heading heading = WEST; heading <= SOUTH; heading++)
            fresh.all |= now[heading].all ^ before[heading].all;
        for (int lane = lanes_any(fresh.all) ? 0 : LANE_COUNT; lane < LANE_COUNT; lane++) {
            for (uint64_t bits = fresh.lane[lane]; bits; bits &= bits - 1) {
                if (count == most)
                    return -1;
                front[count++] =
                    (Point){2 * __builtin_ctzll(bits) + (i + colour) % 2, lane * flood->depth + i};
            }
        }
    }
    return count;
}

static bool hand_back(const Flood *flood, Search *search, int colour, int narrow, uint32_t moves) {
    Point front[MOST_NARROW];
    const int count = list_front(flood, colour, MIN(narrow, MOST_NARROW), front);
    for (int i = 0; i < count; i++)
        for (Heading heading = WEST; heading <= SOUTH; heading++)
            if (*word_at(flood, front[i], heading) >> front[i].x / 2 & 1)
                search_send(search, front[i], heading, moves);
    return count >= 0;
}

void ISA_NAME(planes_flood)(Search *search, int narrow) {
    const Grid *grid = &search->grid;
    if (!search->flood) {
        search->flood = new_flood(grid, search->scratch);
        search->is_flooded = is_flooded;
    }
    const Flood *flood = search->flood;
    const int32_t bottom = grid->height - 1;
    const uint64_t *edges[2][2]; /* a walker that comes to the top or the bottom row faces east */
    for (int colour = 0; colour < 2; colour++) {
        edges[colour][0] = word_at(flood, (Point){colour, 0}, EAST);
        edges[colour][1] = word_at(flood, (Point){colour + bottom, bottom}, EAST);
    }

    uint32_t moves = search_next_moves(search), due = moves;
    for (int steps = 1; moves < search->best; steps++) {
        if (due == moves) {
            admit_junctions(flood, search, moves);
            due = search_next_moves(search);
        }
        const int colour = (int)(++moves + (uint32_t)(search->start.x + search->start.y)) & 1;
        const bool counts = steps % STEPS_BETWEEN_COUNTS == 0;
        if (counts)
            memcpy(flood->before, flood->walkers[colour], (size_t)flood->depth * sizeof(Walkers));
        const bool is_out = colour ? step(flood, grid->width, 1) : step(flood, grid->width, 0);
        if (is_out || *edges[colour][0] || *edges[colour][1])
            search->best = moves;
        else if (counts && hand_back(flood, search, colour, narrow, moves))
            return;
    }
    search->count = 0;
}
