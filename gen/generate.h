/* Seeded cases, valid for a problem and tier. */
#pragma once

#include "gen/family.h"

/* Width and height are drawn separately, each from its own range. */
typedef struct {
    int32_t min_width, max_width, min_height, max_height;
} SizeRange;

typedef struct {
    const Problem *problem;
    Tier tier;
    const Family *family; /* NULL for a mix of all that suit the problem */
    SizeRange size;       /* within the tier */
    uint64_t seed;
} Recipe;

/* The sizes that are used when none is asked for. */
SizeRange generate_default_size(const Problem *problem, Tier tier);

/* The nearest size to the one given that is in the recipe's range and has room for the markers. */
Point generate_fit_size(const Recipe *recipe, Point size);

/* Makes case number `index`, which depends on nothing else. Returns the family that it is of. */
const Family *generate_case(const Recipe *recipe, uint64_t index, Draft *draft, Arena *scratch);
