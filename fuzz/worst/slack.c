#include "fuzz/worst/slack.h"

#define CONTENDERS 6

static Point block_of(const Grid *grid, Point at) {
    return (Point){at.x * SLACK_BLOCKS / grid->width, at.y * SLACK_BLOCKS / grid->height};
}

Point slack_pick(const Slack *slack, const Grid *grid, Random *random) {
    Point best = {0, 0};
    uint32_t fewest = UINT32_MAX;
    for (int i = 0; i < CONTENDERS; i++) {
        const Point at = random_point(random, grid), block = block_of(grid, at);
        if (slack->refusals[block.y][block.x] < fewest) {
            fewest = slack->refusals[block.y][block.x];
            best = at;
        }
    }
    return best;
}

void slack_note(Slack *slack, const Grid *grid, Point at, bool is_accepted) {
    const Point block = block_of(grid, at);
    uint16_t *refusals = &slack->refusals[block.y][block.x];
    *refusals = is_accepted ? 0 : (uint16_t)(*refusals + 1);
}
