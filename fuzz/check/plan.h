/* Which maze is case number N of a check. It follows from the recipe and N, and nothing else. */
#pragma once

#include "gen/generate.h"

typedef struct {
    Recipe recipe;    /* its sizes are the everyday ones */
    SizeRange limits; /* the smallest and largest of all */
    uint32_t rarity;  /* of 10,000 cases that would be at the limits, how many are */
    uint32_t spacing; /* between the largest cases of the opening */
    int32_t longest;  /* side of a thin maze */
    bool has_stretches;
    const Family *adversaries[32];
    uint32_t adversary_count;
} Plan;

void plan_init(Plan *plan, const Recipe *recipe, bool size_is_given);

/*
 * The family and the one size of a case. A `retry` above 0 gives another, for one that is rejected.
 */
Recipe plan_case(const Plan *plan, uint64_t number, uint32_t retry);

/* Shards share out pieces. Most are one case, but cases that must share a run are one piece. */
uint64_t plan_piece(const Plan *plan, uint64_t number);

/* Where the batch that starts at `first` ends at the latest. */
uint64_t plan_batch_end(const Plan *plan, uint64_t first, uint32_t shard_count);

/* Whether the case is among the first ones, which hold the limits of the statement. */
bool plan_is_opening(uint64_t number);

/* How many cases it takes for every kind to have had its turn, as far as that is affordable. */
uint64_t plan_least_cases(const Plan *plan);
