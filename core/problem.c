#include "core/problem.h"

#include "core/problems/file.h"

#include <string.h>

const char *const tier_names[] = {[TIER_JUDGE] = "judge", [TIER_EXTENDED] = "extended", NULL};

const Problem *problem_built_in(const char *name) {
    const Problem *const *problem = problems;
    while (*problem && g_ascii_strcasecmp((*problem)->name, name) != 0)
        problem++;
    return *problem;
}

const Problem *problem_find(const char *name, GError **error) {
    static GSList *loaded;
    if (problem_built_in(name))
        return problem_built_in(name);
    if (strpbrk(name, "./") || g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        loaded = g_slist_prepend(loaded, problem_file_load(name, error));
        return loaded->data;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Problem *const *problem = problems; *problem; problem++)
        g_ptr_array_add(names, (char *)(*problem)->name);
    g_ptr_array_add(names, (char *)"FILE.ini");
    g_ptr_array_add(names, NULL);
    error_unknown_name(error, "problem", name, (const char *const *)names->pdata);
    return NULL;
}

const Solver *problem_find_solver(const Problem *problem, const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Solver *const *entry = problem->solvers; *entry; entry++) {
        const Solver *solver = *entry;
        g_ptr_array_add(names, (char *)solver->name);
        if (strcmp(solver->name, name) != 0)
            continue;
        if (solver_is_available(solver))
            return solver;
        error_set(error, STATUS_BAD_INPUT,
                  "the solver %s needs %s, but this processor or MAZELAB_ISA allows only %s", name,
                  isa_names[solver->isa], isa_names[isa_best()]);
        return NULL;
    }
    g_ptr_array_add(names, NULL);
    if (problem_reference(problem))
        error_unknown_name(error, "solver", name, (const char *const *)names->pdata);
    else
        error_set(error, STATUS_BAD_INPUT, "%s has no built-in solvers", problem->name);
    return NULL;
}

Bounds problem_bounds(const Problem *problem, Tier tier) {
    Bounds bounds = problem->judge;
    if (tier == TIER_EXTENDED) {
        bounds.min_side = 1;
        bounds.max_side = GRID_MAX_SIDE;
        bounds.max_cases = problem->layout.counted ? SIZE_MAX : 1;
    }
    return bounds;
}

static uint32_t fewest_markers(const Problem *problem) {
    return (uint32_t)strlen(problem->layout.markers);
}

static bool allows_more_markers(const Problem *problem, Tier tier) {
    return problem->layout.goals_repeat && tier == TIER_EXTENDED;
}

char problem_marker_letter(const Problem *problem, uint32_t marker) {
    return problem->layout.markers[MIN(marker, fewest_markers(problem) - 1)];
}

/* Whether one of the first `count` markers is at a square. Repeated goals may coincide. */
static bool is_taken(const Problem *problem, const Case *maze, uint32_t count, Point at) {
    const Case earlier = {.markers = maze->markers,
                          .marker_count = MIN(count, fewest_markers(problem))};
    return case_marker_at(&earlier, at) >= 0;
}

const char *problem_fault(const Problem *problem, Tier tier, const Case *maze, Arena *scratch) {
    const Bounds bounds = problem_bounds(problem, tier);
    const Grid *grid = &maze->grid;
    if (MIN(grid->width, grid->height) < bounds.min_side)
        return "a side is shorter than the tier allows";
    if (MAX(grid->width, grid->height) > bounds.max_side)
        return "a side is longer than the tier allows";
    if (problem->layout.header == HEADER_SIDE && grid->width != grid->height)
        return "the grid must be square";
    if (maze->marker_count < fewest_markers(problem))
        return "a marker is missing";
    if (maze->marker_count > fewest_markers(problem) && !allows_more_markers(problem, tier))
        return "there are more goals than the tier allows";
    for (uint32_t i = 0; i < maze->marker_count; i++) {
        const Point at = maze->markers[i];
        if (!grid_contains(grid, at) || !grid_is_floor(grid, at))
            return "a marker is not on floor";
        if (is_taken(problem, maze, i, at))
            return "two markers are on one square";
    }
    return tier == TIER_JUDGE && problem->judge_fault ? problem->judge_fault(maze, scratch) : NULL;
}

static void repair_size(const Problem *problem, Tier tier, Draft *draft) {
    const Bounds bounds = problem_bounds(problem, tier);
    const bool is_square = problem->layout.header == HEADER_SIDE;
    int32_t width = CLAMP(draft->maze.grid.width, bounds.min_side, bounds.max_side);
    int32_t height = CLAMP(draft->maze.grid.height, bounds.min_side, bounds.max_side);
    if (is_square)
        width = height = MIN(width, height);
    while ((int64_t)width * height < fewest_markers(problem)) {
        if (is_square)
            height = ++width;
        else if (width < bounds.max_side)
            width++;
        else
            height++;
    }
    draft_resize(draft, width, height);
}

static void repair_markers(const Problem *problem, Tier tier, Draft *draft) {
    Case *maze = &draft->maze;
    Grid *grid = &maze->grid;
    const uint32_t fewest = fewest_markers(problem);
    const uint32_t given =
        allows_more_markers(problem, tier) ? maze->marker_count : MIN(maze->marker_count, fewest);
    maze->marker_count = 0;
    for (uint32_t i = 0; i < MAX(given, fewest); i++) {
        const Point corner = {grid->width - 1, grid->height - 1};
        Point at = i < given ? maze->markers[i] : i == 0 ? (Point){0, 0} : corner;
        at = (Point){CLAMP(at.x, 0, corner.x), CLAMP(at.y, 0, corner.y)};
        if (i >= fewest && is_taken(problem, maze, i, at))
            continue;
        while (is_taken(problem, maze, i, at))
            at = at.x < corner.x ? (Point){at.x + 1, at.y} : (Point){0, (at.y + 1) % grid->height};
        draft_add_marker(draft, at);
    }
}

void problem_repair(const Problem *problem, Tier tier, Draft *draft, Arena *scratch) {
    repair_size(problem, tier, draft);
    repair_markers(problem, tier, draft);
    if (tier == TIER_JUDGE && problem->judge_repair)
        problem->judge_repair(draft, scratch);
}
