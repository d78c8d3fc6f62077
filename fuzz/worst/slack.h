/*
 * Where a grid has slack. Most of a good grid is so tight that any edit ruins it, so a search
 * learns where edits have been harmless, and makes more of them there.
 */
#pragma once

#include "gen/random.h"

#define SLACK_BLOCKS 16

/* Per block of the grid, how many edits in a row were refused. All zeros knows nothing. */
typedef struct {
    uint16_t refusals[SLACK_BLOCKS][SLACK_BLOCKS];
} Slack;

Point slack_pick(const Slack *slack, const Grid *grid, Random *random);

void slack_note(Slack *slack, const Grid *grid, Point at, bool is_accepted);
