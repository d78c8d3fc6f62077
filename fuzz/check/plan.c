#include "fuzz/check/plan.h"

#include <math.h>

/* The opening: small cases in order, then thin ones, then the largest. */
enum { THIN_START = 12, LARGEST_START = 16, OPENING_END = 48 };

/*
 * A stretch is one run of tiny cases with a large one every 255 or 256, so that what a program
 * left in its arrays is still there when a counter of one byte comes round.
 */
enum { STRETCH_START = 1024, STRETCH_LENGTH = 768, STRETCH_PERIOD = 16384 };

enum { ALWAYS = 10000 };

static double largest_area(const SizeRange *range) {
    return (double)range->max_width * range->max_height;
}

void plan_init(Plan *plan, const Recipe *recipe, bool size_is_given) {
    enum { LARGEST_EXTENDED = 300, HEAVY_SQUARES = 1 << 16, HEAVY_SPACING = 150 };
    const Problem *problem = recipe->problem;
    const Bounds bounds = problem_bounds(problem, recipe->tier);
    *plan = (Plan){.recipe = *recipe,
                   .limits = recipe->size,
                   .longest = size_is_given ? 0 : bounds.max_side,
                   .has_stretches = bounds.max_cases >= STRETCH_LENGTH};
    if (!size_is_given)
        plan->limits.max_width = plan->limits.max_height =
            MIN(bounds.max_side, MAX(problem->judge.max_side, LARGEST_EXTENDED));
    plan->rarity =
        (uint32_t)ceil(ALWAYS * largest_area(&recipe->size) / largest_area(&plan->limits));
    plan->spacing = largest_area(&plan->limits) > HEAVY_SQUARES ? HEAVY_SPACING : 1;
    for (const Family *const *family = families; *family && !recipe->family; family++)
        if ((*family)->kind == FAMILY_ADVERSARIAL && family_suits(*family, problem) &&
            plan->adversary_count < G_N_ELEMENTS(plan->adversaries))
            plan->adversaries[plan->adversary_count++] = *family;
}

bool plan_is_opening(uint64_t number) {
    return number < OPENING_END;
}

uint64_t plan_least_cases(const Plan *plan) {
    enum { FEW = 200 };
    return plan->has_stretches && plan->spacing == 1 ? STRETCH_START + STRETCH_LENGTH : FEW;
}

/* A case's place in its stretch, or -1. */
static int64_t stretch_offset(const Plan *plan, uint64_t number) {
    const int64_t offset = (int64_t)(number % STRETCH_PERIOD) - STRETCH_START;
    return plan->has_stretches && offset >= 0 && offset < STRETCH_LENGTH ? offset : -1;
}

uint64_t plan_piece(const Plan *plan, uint64_t number) {
    return stretch_offset(plan, number) < 0 ? number : number / STRETCH_PERIOD;
}

uint64_t plan_batch_end(const Plan *plan, uint64_t first, uint32_t shard_count) {
    static const uint64_t early_ends[] = {1, LARGEST_START, OPENING_END, 148, 448};
    for (size_t i = 0; i < G_N_ELEMENTS(early_ends); i++)
        if (first < early_ends[i])
            return early_ends[i];
    const uint64_t length = (uint64_t)shard_count * (first / 1000 % 3 ? 1000 : 2000);
    if (!plan->has_stretches)
        return first + length;
    const int64_t offset = stretch_offset(plan, first);
    if (offset >= 0)
        return first + (uint64_t)(STRETCH_LENGTH - offset);
    const uint64_t to_stretch =
        (STRETCH_START + STRETCH_PERIOD - first % STRETCH_PERIOD) % STRETCH_PERIOD;
    return first + MIN(length, to_stretch);
}

/* Any size from the smallest up to `reach` more. */
static Point size_near_smallest(const SizeRange *range, int32_t reach, Random *random) {
    const int32_t width =
        random_between(random, range->min_width, MIN(range->min_width + reach, range->max_width));
    const int32_t height = random_between(random, range->min_height,
                                          MIN(range->min_height + reach, range->max_height));
    return (Point){width, height};
}

static Point size_anywhere(const SizeRange *range, Random *random) {
    return size_near_smallest(range, GRID_MAX_SIDE, random);
}

static Point size_largest(const SizeRange *range) {
    return (Point){range->max_width, range->max_height};
}

/* One row or one column, or as near to that as the tier allows. */
static Point size_thin(const SizeRange *range, Point size, bool is_row) {
    return is_row ? (Point){size.x, range->min_height} : (Point){range->min_width, size.y};
}

static Point size_mixed(const Plan *plan, Random *random, const Family **family) {
    const SizeRange *everyday = &plan->recipe.size;
    const bool reaches_limits = random_below(random, ALWAYS) < plan->rarity;
    const SizeRange *range = reaches_limits ? &plan->limits : everyday;
    const uint32_t kind = random_below(random, 100);
    const bool is_row = random_percent(random, 50);
    if (kind < 4 && plan->adversary_count > 0)
        *family = plan->adversaries[random_below(random, plan->adversary_count)];
    if (kind < 10)
        return size_largest(range);
    if (kind < 14) {
        const Point size = size_anywhere(range, random);
        return is_row ? (Point){range->max_width, size.y} : (Point){size.x, range->max_height};
    }
    if (kind < 17)
        return size_thin(range, size_largest(&plan->limits), is_row);
    if (kind < 22)
        return size_thin(range, size_anywhere(range, random), is_row);
    if (kind < 24)
        return size_near_smallest(range, 0, random);
    if (kind < 44)
        return size_near_smallest(range, 6, random);
    if (kind < 62)
        return size_near_smallest(range, 14, random);
    return size_anywhere(range, random);
}

static Point choose_size(const Plan *plan, uint64_t number, Random *random, const Family **family) {
    const SizeRange *limits = &plan->limits;
    const int32_t step = (int32_t)MIN(number, THIN_START);
    if (number < THIN_START)
        return (Point){limits->min_width + (step + 1) / 2, limits->min_height + step / 2};
    if (number < LARGEST_START) {
        const bool is_longest = plan->longest > 0 && number >= THIN_START + 2;
        return size_thin(limits,
                         is_longest ? (Point){plan->longest, plan->longest} : size_largest(limits),
                         number % 2);
    }
    const int64_t offset = stretch_offset(plan, number);
    if (offset == 0 || offset == 256 || offset == 511 || offset == 767)
        return size_largest(&plan->recipe.size);
    if (offset > 0)
        return size_near_smallest(limits, 2, random);
    const uint64_t turn = (number - LARGEST_START) / plan->spacing;
    if ((number - LARGEST_START) % plan->spacing != 0 || turn >= OPENING_END - LARGEST_START)
        return size_mixed(plan, random, family);
    if (turn < 2 * (uint64_t)plan->adversary_count)
        *family = plan->adversaries[turn % plan->adversary_count];
    return size_largest(limits);
}

Recipe plan_case(const Plan *plan, uint64_t number, uint32_t retry) {
    enum { RETRIES_AT_ONE_SIZE = 3 };
    Recipe recipe = plan->recipe;
    recipe.seed += retry * UINT64_C(0x9e3779b97f4a7c15);
    Random random = random_stream(~recipe.seed, number);
    const Point chosen = retry <= RETRIES_AT_ONE_SIZE
                             ? choose_size(plan, number, &random, &recipe.family)
                             : size_mixed(plan, &random, &recipe.family);
    recipe.size = plan->limits;
    if (recipe.problem->layout.header != HEADER_SIDE) {
        recipe.size.max_width = MAX(recipe.size.max_width, plan->longest);
        recipe.size.max_height = MAX(recipe.size.max_height, plan->longest);
    }
    const Point size = generate_fit_size(&recipe, chosen);
    recipe.size = (SizeRange){size.x, size.x, size.y, size.y};
    return recipe;
}
