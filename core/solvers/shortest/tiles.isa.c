/*
 * Hadlock's search on tiles of 8×8 squares, a word each, from the goals to the start. A round
 * floods all that moves towards the start can reach; then one move away from it seeds the next
 * round, whose routes are two moves longer.
 */
#include "core/solvers/search/exchange.h"
#include "core/solvers/search/heap.h"
#include "core/solvers/shortest/colours.h"
#include "core/solvers/shortest/methods.h"

#define WEST_COLUMN UINT64_C(0x0101010101010101)
#define EAST_COLUMN (WEST_COLUMN << 7)

/* A visit is worth its time if it reaches this many squares. A round has a cost of its own. */
enum { SQUARES_PER_VISIT = 10, VISITS_PER_ROUND = 12 };

/* So many tiles side by side are cut from the grid at once, when the search first comes near. */
enum { BLOCK = 8 };

/* Bit 8y + x is a square. */
typedef struct {
    uint64_t unseen; /* floor that no round has reached */
    uint64_t seeds;  /* not 0 while the tile is on the stack */
} Tile;

/* A tile's row and column, as 2^16 * row + column. */
typedef uint32_t Place;
enum { NEXT_ROW = 1 << 16 };

typedef struct {
    uint64_t squares;
    Place place;
} Patch;

/*
 * The tiles are laid so that the start is the south-east corner of its own. Then the same two
 * headings lead towards it from every square of a tile.
 */
typedef struct {
    const Grid *grid;
    Tile *tiles;
    bool *is_cut; /* for each BLOCK of tiles */
    ptrdiff_t pitch;
    Point shift; /* from the grid's squares to those of the tiles */
    Place target;
    Place *stack, *top;
    Patch *patches; /* what this round has reached */
    size_t patch_count, patch_capacity;
    Arena *scratch;
} Search;

static Tile *tile_at(const Search *search, Place place) {
    return search->tiles + (place >> 16) * search->pitch + (uint16_t)place;
}

static Place place_of(const Search *search, Point at) {
    return (Place)((at.y + search->shift.y) / 8 * NEXT_ROW + (at.x + search->shift.x) / 8);
}

static __attribute__((noinline)) void cut_block(const Grid *grid, Point shift, Place place,
                                                Tile *tiles) {
    const int32_t top = 8 * (int32_t)(place >> 16) - shift.y, word = (uint16_t)place / BLOCK;
    uint64_t cut[8];
#pragma GCC unroll 8
    for (int32_t y = 0; y < 8; y++) {
        const uint64_t *row = grid_row(grid, CLAMP(top + y, -1, grid->height));
        cut[y] = (word < grid->stride ? row[word] << shift.x : 0) |
                 (word ? row[word - 1] >> (64 - shift.x) : 0);
    }
    EXCHANGE_EIGHT(cut, 8);
#pragma GCC unroll 8
    for (size_t column = 0; column < BLOCK; column++)
        tiles[column] = (Tile){cut[column], 0};
}

/* The shift leaves an empty tile on every side. */
static Search search_new(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    Search search = {.grid = grid,
                     .pitch = BLOCK * (grid->stride + 1),
                     .shift = {15 - case_start(maze).x % 8, 15 - case_start(maze).y % 8},
                     .patch_capacity = 1024,
                     .scratch = scratch};
    const size_t count = (size_t)(((grid->height + search.shift.y + 7) / 8 + 1) * search.pitch);
    search.target = place_of(&search, case_start(maze));
    search.tiles = arena_array(scratch, Tile, count);
    search.is_cut = memset(arena_array(scratch, bool, count / BLOCK), 0, count / BLOCK);
    search.top = search.stack = arena_array(scratch, Place, count);
    search.patches = arena_array(scratch, Patch, search.patch_capacity);
    return search;
}

static inline Tile *reach_tile(const Search *search, Place place) {
    const size_t index = (size_t)(tile_at(search, place) - search->tiles);
    if (G_UNLIKELY(!search->is_cut[index / BLOCK])) {
        search->is_cut[index / BLOCK] = true;
        cut_block(search->grid, search->shift, place, search->tiles + index / BLOCK * BLOCK);
    }
    return search->tiles + index;
}

static inline Place *sow(Place *top, Tile *tile, Place place, uint64_t squares) {
    const uint64_t before = tile->seeds;
    squares &= tile->unseen;
    tile->seeds = before | squares;
    *top = place;
    return top + ((before == 0) & (squares != 0));
}

static inline uint64_t rotate(uint64_t bits, unsigned left) {
    return bits << (left & 63) | bits >> (-left & 63);
}

/* A move along one axis: a rotation of a tile's bits, and the squares where it enters the tile. */
typedef struct {
    unsigned turn, turn_over; /* within a tile, and over the border to the next one */
    uint64_t entrance;
    int32_t x, y;
} Move;

static const Move moves[4] = {
    [WEST] = {63, 7, EAST_COLUMN, -1, 0},
    [NORTH] = {56, 56, UINT64_C(0xff) << 56, 0, -1},
    [EAST] = {1, 57, WEST_COLUMN, 1, 0},
    [SOUTH] = {8, 8, 0xff, 0, 1},
};

static inline Place *sow_beyond(const Search *search, Place *top, Patch patch, const Move *move) {
    const Place place = patch.place + (Place)(move->y * NEXT_ROW + move->x);
    return sow(top, reach_tile(search, place), place,
               rotate(patch.squares, move->turn_over) & move->entrance);
}

/* In tiles. */
static inline Point way_to_target(const Search *search, Place from) {
    return (Point){(uint16_t)search->target - (uint16_t)from,
                   (int32_t)(search->target >> 16) - (int32_t)(from >> 16)};
}

/* All that two moves, made any number of times, reach from the seeds. */
static inline uint64_t spread(uint64_t squares, uint64_t unseen, const Move *across,
                              const Move *down) {
    const uint64_t across_1 = unseen & ~across->entrance, down_1 = unseen & ~down->entrance;
    const uint64_t across_2 = across_1 & rotate(across_1, across->turn);
    const uint64_t down_2 = down_1 & rotate(down_1, down->turn);
    const uint64_t across_4 = across_2 & rotate(across_2, 2 * across->turn);
    const uint64_t down_4 = down_2 & rotate(down_2, 2 * down->turn);
    do {
        squares |=
            (rotate(squares, across->turn) & across_1) | (rotate(squares, down->turn) & down_1);
        squares |= rotate(squares, 2 * across->turn) & across_2;
        squares |= rotate(squares, 4 * across->turn) & across_4;
        squares |= rotate(squares, down->turn) & down_1;
        squares |= rotate(squares, 2 * down->turn) & down_2;
        squares |= rotate(squares, 4 * down->turn) & down_4;
        squares |= rotate(squares, across->turn) & across_1;
    } while (((rotate(squares, across->turn) & across_1) | (rotate(squares, down->turn) & down_1)) &
             ~squares);
    return squares;
}

/* Floods towards the start. True if it is reached. */
static bool flood(Search *search) {
    const Search fixed = *search;
    Place *top = search->top;
    size_t count = 0;
    while (top > fixed.stack) {
        const Place place = *--top;
        Tile *tile = tile_at(&fixed, place);
        const Point way = way_to_target(&fixed, place);
        const Move *across = &moves[way.x >= 0 ? EAST : WEST],
                   *down = &moves[way.y >= 0 ? SOUTH : NORTH];
        const Patch patch = {spread(tile->seeds, tile->unseen, across, down), place};
        *tile = (Tile){tile->unseen & ~patch.squares, 0};
        if (place == fixed.target && patch.squares >> 63)
            return true;
        if (count == search->patch_capacity)
            search->patches =
                grow_array(search->scratch, search->patches, &search->patch_capacity, sizeof patch);
        search->patches[count++] = patch;
        if (way.x)
            top = sow_beyond(&fixed, top, patch, across);
        if (way.y)
            top = sow_beyond(&fixed, top, patch, down);
    }
    search->top = top;
    search->patch_count = count;
    return false;
}

/* Seeds the next round. Returns how many squares this one has reached. */
static int64_t step_away(Search *search) {
    const Search fixed = *search;
    Place *top = search->top;
    int64_t reached = 0;
    for (size_t i = 0; i < fixed.patch_count; i++) {
        const Patch patch = fixed.patches[i];
        const Point way = way_to_target(&fixed, patch.place);
        const Move *across = &moves[way.x >= 0 ? WEST : EAST],
                   *down = &moves[way.y >= 0 ? NORTH : SOUTH];
        const uint64_t within = (rotate(patch.squares, across->turn) & ~across->entrance) |
                                (rotate(patch.squares, down->turn) & ~down->entrance);
        top = sow(top, tile_at(&fixed, patch.place), patch.place, within);
        top = sow_beyond(&fixed, top, patch, across);
        top = sow_beyond(&fixed, top, patch, down);
        /* In line with the start, both ways out of a tile lead away from it. */
        if (!way.x)
            top = sow_beyond(&fixed, top, patch, &moves[EAST]);
        if (!way.y)
            top = sow_beyond(&fixed, top, patch, &moves[SOUTH]);
        reached += __builtin_popcountll(patch.squares);
    }
    search->top = top;
    return reached;
}

/* Each goal joins the round of its distance from the start. */
static int64_t search_from(const Errand *errand, Arena *scratch) {
    const Case *maze = errand->maze;
    int64_t credit = errand->patience;
    Search search = search_new(maze, scratch);

    Heap goals = heap_new(scratch);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        if (colour_of(maze->markers[goal]) == errand->colour)
            heap_push(&goals, metric_distance(MANHATTAN, maze->markers[goal], case_start(maze)),
                      goal);

    for (uint64_t length = goals.entries[0].key; goals.count || search.top > search.stack;
         length += 2) {
        while (goals.count && goals.entries[0].key == length) {
            const Point at = maze->markers[heap_pop(&goals).item];
            const Place place = place_of(&search, at);
            const int32_t bit = (at.y + search.shift.y) % 8 * 8 + (at.x + search.shift.x) % 8;
            search.top = sow(search.top, reach_tile(&search, place), place, UINT64_C(1) << bit);
        }
        if (flood(&search))
            return (int64_t)length;
        if ((int64_t)length >= errand->longest)
            break;
        credit +=
            step_away(&search) / SQUARES_PER_VISIT - (int64_t)search.patch_count - VISITS_PER_ROUND;
        if (credit < 0)
            return GAVE_UP;
    }
    return -1;
}

int64_t ISA_NAME(tiles_search)(const Case *maze, int64_t patience, Arena *scratch) {
    return search_by_colour(search_from, maze, patience, scratch);
}
