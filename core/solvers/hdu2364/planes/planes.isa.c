/*
 * The bit-parallel search: for each heading, a plane of the squares that a walker may leave that
 * way after just so many moves. It starts in a folded window, which takes half the work, and looks
 * only now and then for walkers that are where others have been.
 */
#include "core/solvers/hdu2364/planes/exits.h"
#include "core/solvers/hdu2364/planes/front.h"
#include "core/solvers/hdu2364/planes/pass.h"
#include "core/solvers/hdu2364/variants.h"

enum { MOST_NARROW = MOST_HANDED_BACK / 4, ANY_PASSES = 1 << 16 };

/* Most fronts that are narrow soon widen or die. */
enum { DROPS_BEFORE_HAND_BACK = 4 };

/*
 * The moves between looks at the front. In open floor a walker is back on its square after four, so
 * most are multiples of that. The two short ones catch those that follow another down a corridor.
 */
enum { MOVES_TO_FIRST_LOOK = 12, MOVES_WHILE_SPREADING = 20 };
static const uint8_t moves_after_drop[] = {4, 24, 32, 48, 64, 2, 2, 64};

struct Flood {
    Window window;
    Exits exits;
    Lanes *seen; /* for drop_seen(); NULL until it is needed */
};

/* Where a call of planes_flood() has got to. */
typedef struct {
    uint32_t first_moves, moves, next_look;
    unsigned drops;
    Columns columns, looked_at;
} Front;

static void open_window(Flood *flood, const Search *search, int left, bool is_folded) {
    flood->window = load_window(&search->grid, left, is_folded, search->scratch);
    flood->exits = find_exits(&flood->window, &search->grid, search->scratch);
    flood->seen = NULL;
}

static Flood *new_flood(const Search *search) {
    Flood *flood = arena_array(search->scratch, Flood, 1);
    const int centred = arrival_square(search_next(search)).x - FOLDED_WIDTH / 2 + 4;
    const int left = MIN(centred, search->grid.width - FOLDED_WIDTH + 7);
    open_window(flood, search, MAX(left, 0) / 8 * 8, true);
    return flood;
}

static void unfold(Flood *flood, const Search *search) {
    const Window folded = flood->window;
    open_window(flood, search, 0, false);
    copy_walkers(&flood->window, &folded);
}

/* How many passes keep walkers off the window's borders, where those are not the grid's. */
static int passes_within(const Window *window, const Grid *grid, Columns columns) {
    const int first = __builtin_ctzll(columns), last = 63 - __builtin_clzll(columns);
    const int end = window->left + FOLDED_WIDTH;
    const int west = window->left > 0 ? first - window->left / 2 - 1 : ANY_PASSES;
    const int east = window->is_folded && end < grid->width ? end / 2 - last - 2 : ANY_PASSES;
    return MIN(west, east);
}

/* Takes in the search's walkers that are due. */
static void admit(Flood *flood, Front *front, Search *search) {
    for (Arrival arrival = 0; (arrival = search_take(search, front->moves + 1));) {
        if (grid_on_edge(&search->grid, arrival_square(arrival))) {
            search->best = MIN(search->best, arrival_moves(arrival));
            continue;
        }
        front->columns |= column_of(stored_square(arrival));
        if (passes_within(&flood->window, &search->grid, front->columns) < 1)
            unfold(flood, search);
        place_walker(&flood->window, &search->grid, arrival);
    }
}

TEMPLATE uint32_t make_passes(Window window, Exits exits, uint32_t passes, bool is_folded,
                              bool seam_has_corridors) {
    uint32_t made = 0;
    for (; made < passes && !any_escapes(exits); made++)
        make_pass(&window, is_folded, seam_has_corridors);
    return made;
}

/* Returns how many of the passes it made: it stops when a walker escapes. */
static __attribute__((noinline)) uint32_t advance(const Flood *flood, uint32_t passes) {
    const Window window = flood->window;
    if (window.has_corridors[window.depth / 2 - 1])
        return window.is_folded ? make_passes(window, flood->exits, passes, true, true)
                                : make_passes(window, flood->exits, passes, false, true);
    return window.is_folded ? make_passes(window, flood->exits, passes, true, false)
                            : make_passes(window, flood->exits, passes, false, false);
}

static bool hand_back(const Window *window, Search *search, int narrow, uint32_t moves) {
    Point front[MOST_NARROW];
    const int count = list_front(window, MIN(narrow, MOST_NARROW), front);
    for (int i = 0; i < count; i++)
        take_walkers(window, front[i], moves, search);
    return count >= 0;
}

/* Thins a front that has reached no new column, and hands it back if it is narrow. */
static void look_at_front(Flood *flood, Front *front, Search *search, int narrow) {
    if (front->columns & ~front->looked_at) {
        front->looked_at |= front->columns;
        front->next_look += MOVES_WHILE_SPREADING;
        return;
    }
    front->next_look += moves_after_drop[front->drops++ % G_N_ELEMENTS(moves_after_drop)];
    const size_t bytes = 4 * sizeof(Lanes) * (size_t)flood->window.depth;
    if (!flood->seen)
        flood->seen = memset(arena_take(search->scratch, bytes), 0, bytes);
    if (drop_seen(&flood->window, flood->seen) <= narrow &&
        front->drops >= DROPS_BEFORE_HAND_BACK &&
        hand_back(&flood->window, search, narrow, front->moves))
        front->columns = 0;
}

/* Goes on to the next look, or until walkers are due. Returns whether `best` is the answer. */
static bool flood_on(Flood *flood, Front *front, Search *search) {
    if (passes_within(&flood->window, &search->grid, front->columns) < 1)
        unfold(flood, search);
    const uint32_t room = (uint32_t)passes_within(&flood->window, &search->grid, front->columns);
    if (room == ANY_PASSES && flood->exits.first == flood->exits.end)
        return true;
    const uint32_t until = MIN(MIN(search_next_moves(search), front->next_look), search->best + 1);
    front->moves += 2 * advance(flood, MIN((until - front->moves) / 2, room));
    front->columns = find_columns(&flood->window);
    admit(flood, front, search);
    if (any_escapes(flood->exits))
        search->best = MIN(search->best, front->moves + moves_to_escape(flood->exits));
    return front->moves + 1 >= search->best;
}

/* Most floods end soon. In a large grid one that does not may cost much, and a long try pays. */
static bool try_backwards(const Front *front, Search *search) {
    enum { MOVES_BEFORE = 48, LARGE_SQUARES = 5000, SQUARES_PER_MOVE = 25, LEAST_PATIENCE = 16 };
    const size_t squares = grid_squares(&search->grid);
    const size_t patience = squares >= LARGE_SQUARES ? squares / SQUARES_PER_MOVE : LEAST_PATIENCE;
    return front->moves - front->first_moves >= MOVES_BEFORE &&
           search_try_backwards(search, patience);
}

void ISA_NAME(planes_flood)(Search *search, int narrow) {
    const uint32_t due = search_next_moves(search);
    if (due == NO_ESCAPE)
        return;
    if (!search->flood)
        search->flood = new_flood(search);
    /* Walkers are on the stored colour after every second move. */
    const uint32_t moves = due - (due + colour_of(search->start)) % 2;
    Front front = {moves, moves, .next_look = moves + MOVES_TO_FIRST_LOOK};
    admit(search->flood, &front, search);
    while (front.columns) {
        if (flood_on(search->flood, &front, search) || (narrow && try_backwards(&front, search))) {
            search->count = search->sleeper_count = 0;
            return;
        }
        if (front.moves == front.next_look && front.columns)
            look_at_front(search->flood, &front, search, narrow);
    }
}
