/*
 * The bit-parallel search: for each heading, a plane of the squares that a walker may leave that
 * way. Only the start's colour is stored: a pass makes two moves, the first of them in registers.
 * It touches only the bands that the front can have reached since it was last looked for.
 */
#include "core/solvers/hdu2364/bands.h"
#include "core/solvers/hdu2364/variants.h"

/* A front is handed back only now and then: most that are narrow soon widen or die. */
enum {
    PASSES_BETWEEN_COUNTS = 4,
    PASSES_BETWEEN_HAND_BACKS = 64,
    MOST_NARROW = MOST_HANDED_BACK / 4
};

struct Flood {
    Band *bands;
    int rows, colour; /* the start's */
    int scale;        /* a bit of a set of rows stands for 2 << scale of them */
    bool has_exits;
    int top, bottom; /* the rows between which the front lies */
};

static Flood *new_flood(const Search *search) {
    Arena *scratch = search->scratch;
    Flood *flood = arena_array(scratch, Flood, 1);
    flood->colour = (search->start.x + search->start.y) % 2;
    flood->rows = search->grid.height + flood->colour;
    flood->scale = (int)g_bit_storage((gulong)flood->rows / 64 | 1) - 1;
    const int count = (flood->rows + BAND_ROWS - 1) / BAND_ROWS;
    flood->bands = arena_array(scratch, Band, count + 2) + 1;
    flood->has_exits = load_bands(flood->bands, count, &search->grid, flood->colour);
    return flood;
}

typedef struct {
    Lanes west, north, east, south;
} Ways;

/* What a pass carries from band to band. */
typedef struct {
    Ways even;        /* walkers after the first move: on the band's even rows, */
    Lanes from_above; /* and those that go south from the odd rows of the band before */
    Lanes escaped[2]; /* by the first move, and by the second */
} Pass;

/* Moves walkers onto one vector's squares. */
TEMPLATE Ways arrive(Pass *pass, Ways from, const Band *band, int row, int column, BandKind kind) {
    const Terrain *terrain = &band->terrain[row][column];
    const Lanes west = from.west >> column, east = from.east << (1 - column);
    const Lanes along_row = (west | east) & terrain->floor;
    const Lanes along_column = (from.north | from.south) & terrain->floor;
    if (kind == EXITS)
        pass->escaped[row == column] |= (along_row | along_column) & terrain->exits.all;
    if (kind == ONLY_TURNS)
        return (Ways){along_column, along_row, along_column, along_row};
    return (Ways){
        along_column | (west & terrain->corridor), along_row | (from.north & terrain->corridor),
        along_column | (east & terrain->corridor), along_row | (from.south & terrain->corridor)};
}

/* Returns the squares at which something was added. */
TEMPLATE Lanes store(Words *leaving, Ways ways) {
    const Lanes added[4] = {ways.west, ways.north, ways.east, ways.south};
    Lanes fresh = {0};
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        fresh |= added[heading] & ~leaving[heading].all;
        leaving[heading].all |= added[heading];
    }
    return fresh;
}

TEMPLATE Ways move_onto_even(Pass *pass, const Band *band, Lanes from_above, BandKind kind) {
    const Words *even = band->leaving[0], *odd = band->leaving[1];
    const Ways coming = {even[WEST].all, odd[NORTH].all, even[EAST].all,
                         rows_above(from_above, odd[SOUTH].all)};
    return arrive(pass, coming, band, 0, 1, kind);
}

/* Makes both moves in a band, and the first on the even rows of the next, if the pass goes on. */
TEMPLATE void cross(Pass *pass, Band *band, bool is_last, bool counts, BandKind kind) {
    const Ways even = pass->even;
    const Ways onto_odd = {band->leaving[1][WEST].all,
                           rows_below(band->leaving[0][NORTH].all, band[1].leaving[0][NORTH].all),
                           band->leaving[1][EAST].all, band->leaving[0][SOUTH].all};
    pass->even =
        is_last ? (Ways){0} : move_onto_even(pass, band + 1, band->leaving[1][SOUTH].all, kind);
    const Ways odd = arrive(pass, onto_odd, band, 1, 0, kind);
    const Ways back_on_odd = {odd.west, rows_below(even.north, pass->even.north), odd.east,
                              even.south};
    const Ways back_on_even = {even.west, odd.north, even.east,
                               rows_above(pass->from_above, odd.south)};
    pass->from_above = odd.south;
    const Lanes fresh_odd = store(band->leaving[1], arrive(pass, back_on_odd, band, 1, 1, kind));
    const Lanes fresh_even = store(band->leaving[0], arrive(pass, back_on_even, band, 0, 0, kind));
    if (counts) {
        band->fresh[0].all = fresh_even;
        band->fresh[1].all = fresh_odd;
    }
}

TEMPLATE uint64_t lanes_or(Lanes lanes) {
    const Words words = {lanes};
    uint64_t any = 0;
    UNROLLED
    for (int lane = 0; lane < LANE_COUNT; lane++)
        any |= words.lane[lane];
    return any;
}

/* Crosses bands before `last`, while they are of one kind. Returns the next. */
TEMPLATE Band *cross_alike(Pass *pass, Band *band, const Band *last, bool counts, BandKind kind) {
    do
        cross(pass, band++, false, counts, kind);
    while (band < last && band->kind == kind);
    return band;
}

/* Makes two moves. Returns which of them was the first to reach an exit, or 0. */
TEMPLATE uint32_t make_pass(Band *band, const Band *last, bool counts) {
    Pass pass = {0};
    pass.even = move_onto_even(&pass, band, (Lanes){0}, EXITS);
    while (band < last)
        band = band->kind == ONLY_TURNS  ? cross_alike(&pass, band, last, counts, ONLY_TURNS)
               : band->kind == CORRIDORS ? cross_alike(&pass, band, last, counts, CORRIDORS)
                                         : cross_alike(&pass, band, last, counts, EXITS);
    cross(&pass, band, true, counts, EXITS);
    return !lanes_any(pass.escaped[0] | pass.escaped[1]) ? 0 : lanes_any(pass.escaped[0]) ? 1 : 2;
}

static Band *band_of(const Flood *flood, int row) {
    return &flood->bands[(unsigned)row / BAND_ROWS];
}

/* The set of rows that a counted pass added to. */
static uint64_t front_rows(const Flood *flood) {
    static const uint64_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const Band *band = band_of(flood, flood->top), *last = band_of(flood, flood->bottom);
    Lanes pairs = lanes_load(lane_numbers) + (uint64_t)flood->top / BAND_ROWS * LANE_COUNT;
    Lanes rows = {0};
    for (; band <= last; band++, pairs += LANE_COUNT)
        rows |= ((Lanes)((band->fresh[0].all | band->fresh[1].all) != 0) & 1)
                << (pairs >> flood->scale);
    return lanes_or(rows);
}

static uint64_t *word_at(const Flood *flood, Point at, Heading heading) {
    const unsigned row = (unsigned)(at.y + flood->colour);
    return &flood->bands[row / BAND_ROWS].leaving[row % 2][heading].lane[row % BAND_ROWS / 2];
}

static void set_leaving(Flood *flood, Point at, unsigned ways) {
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++)
        *word_at(flood, at, heading) |= (uint64_t)(ways >> heading & 1) << at.x / 2;
    flood->top = MIN(flood->top, at.y + flood->colour);
    flood->bottom = MAX(flood->bottom, at.y + flood->colour);
}

/* Takes in the search's walkers that are due. One on the other colour is put a move back. */
static void admit(Flood *flood, Search *search, uint32_t moves) {
    for (Arrival arrival = 0; (arrival = search_take(search, moves + 1));) {
        const Point at = arrival_square(arrival);
        const Heading heading = arrival_heading(arrival);
        if (arrival_moves(arrival) % 2)
            set_leaving(flood, point_step(at, heading_turn(heading, 2)), 1U << heading);
        else if (grid_on_edge(&search->grid, at))
            search->best = MIN(search->best, moves);
        else
            set_leaving(flood, at, ways_on(heading, open_sides(&search->grid, at)));
    }
}

/* Lists the squares that the last pass added to, or returns -1 if they exceed `most`. */
static int list_front(const Flood *flood, int most, Point *front) {
    int count = 0;
    for (int row = flood->top; row <= flood->bottom; row++) {
        const Words *fresh = &flood->bands[row / BAND_ROWS].fresh[row % 2];
        for (uint64_t bits = fresh->lane[row % BAND_ROWS / 2]; bits; bits &= bits - 1) {
            if (count == most)
                return -1;
            front[count++] = (Point){2 * __builtin_ctzll(bits) + row % 2, row - flood->colour};
        }
    }
    return count;
}

/* Closes in on the rows of the front. If it is narrow, its walkers go back to the search. */
static bool hand_back(Flood *flood, Search *search, int narrow, uint32_t moves) {
    const uint64_t rows = front_rows(flood);
    if (!rows)
        return true;
    flood->top = MAX(flood->top, __builtin_ctzll(rows) * 2 << flood->scale);
    flood->bottom = MIN(flood->bottom, ((64 - __builtin_clzll(rows)) * 2 << flood->scale) - 1);
    if (__builtin_popcountll(rows) > narrow)
        return false;
    Point front[MOST_NARROW];
    const int count = list_front(flood, MIN(narrow, MOST_NARROW), front);
    for (int i = 0; i < count; i++)
        for (Heading heading = WEST; heading <= SOUTH; heading++)
            if (*word_at(flood, front[i], heading) >> front[i].x / 2 & 1 &&
                grid_is_floor(&search->grid, point_step(front[i], heading)))
                search_add_sleeper(search, arrival_moved(arrival_at(front[i], moves), heading));
    return count >= 0;
}

void ISA_NAME(planes_flood)(Search *search, int narrow) {
    uint32_t due = search_next_moves(search);
    if (due == NO_ESCAPE)
        return;
    if (!search->flood)
        search->flood = new_flood(search);
    Flood flood = *search->flood;
    flood.top = flood.rows;
    flood.bottom = 0;
    for (uint32_t moves = due & ~1U, passes = 1; flood.has_exits && moves < search->best;
         moves += 2, passes++) {
        if (due <= moves + 1) {
            admit(&flood, search, moves);
            due = search_next_moves(search);
        }
        if (moves + 1 >= search->best)
            break;
        const bool counts = passes % PASSES_BETWEEN_COUNTS == 0;
        flood.top = MAX(flood.top - 2, 0);
        flood.bottom = MIN(flood.bottom + 2, flood.rows - 1);
        Band *first = band_of(&flood, flood.top), *last = band_of(&flood, flood.bottom);
        const uint32_t escape =
            counts ? make_pass(first, last, true) : make_pass(first, last, false);
        if (escape)
            search->best = MIN(search->best, moves + escape);
        else if (counts && hand_back(&flood, search,
                                     passes % PASSES_BETWEEN_HAND_BACKS ? 0 : narrow, moves + 2))
            return;
    }
    search->count = search->sleeper_count = 0;
}
