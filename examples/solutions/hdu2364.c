/* HDU 2364, Escape: a plain solution. */
#include <stdio.h>
#include <string.h>

#define SIDE 80
#define STATES (SIDE * SIDE * 4)

/* West, north, east, south. */
static const int dx[4] = {-1, 0, 1, 0};
static const int dy[4] = {0, -1, 0, 1};

typedef struct {
    int x, y, heading, moves;
} State;

static char maze[SIDE][SIDE + 1], seen[SIDE][SIDE][4];
static State queue[STATES];
static int width, height, tail;

static int is_on_edge(State at) {
    return at.x == 0 || at.y == 0 || at.x == width - 1 || at.y == height - 1;
}

/* Queues a move, unless it is known. Returns whether the way is open. */
static int move(State from, int heading) {
    const State to = {from.x + dx[heading], from.y + dy[heading], heading, from.moves + 1};
    if (maze[to.y][to.x] == '#')
        return 0;
    if (!seen[to.y][to.x][heading]) {
        seen[to.y][to.x][heading] = 1;
        queue[tail++] = to;
    }
    return 1;
}

static int escape(State start) {
    if (is_on_edge(start))
        return 0;
    memset(seen, 0, sizeof seen);
    tail = 0;
    for (int heading = 0; heading < 4; heading++)
        move(start, heading);
    for (int head = 0; head < tail; head++) {
        const State at = queue[head];
        if (is_on_edge(at))
            return at.moves;
        const int left = move(at, (at.heading + 3) % 4);
        const int right = move(at, (at.heading + 1) % 4);
        if (!left && !right)
            move(at, at.heading);
    }
    return -1;
}

int main(void) {
    int cases = 0;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && scanf("%d %d", &height, &width) == 2) {
        State start = {0, 0, 0, 0};
        for (int y = 0; y < height && scanf("%s", maze[y]) == 1; y++) {
            const char *walker = strchr(maze[y], '@');
            if (walker) {
                start.x = (int)(walker - maze[y]);
                start.y = y;
            }
        }
        printf("%d\n", escape(start));
    }
    return 0;
}
