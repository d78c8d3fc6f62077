/* POJ 3083, Children of the Candy Corn: a plain solution. */
#include <stdio.h>
#include <string.h>

#define SIDE 40
#define SQUARES (SIDE * SIDE)

/* West, north, east, south. */
static const int dx[4] = {-1, 0, 1, 0};
static const int dy[4] = {0, -1, 0, 1};

static char maze[SIDE][SIDE + 1];
static int width, height, start_x, start_y;

static int is_open(int x, int y) {
    return x >= 0 && y >= 0 && x < width && y < height && maze[y][x] != '#';
}

/* `hand` is 3 for the left and 1 for the right: so many quarter turns clockwise. */
static int follow(int hand) {
    int x = start_x, y = start_y, heading = 0, squares = 1;
    while (maze[y][x] != 'E') {
        heading = (heading + hand) % 4;
        while (!is_open(x + dx[heading], y + dy[heading]))
            heading = (heading + 4 - hand) % 4;
        x += dx[heading];
        y += dy[heading];
        squares++;
    }
    return squares;
}

static int shortest(void) {
    static int squares[SIDE][SIDE], queue[SQUARES];
    int head = 0, tail = 0;
    memset(squares, 0, sizeof squares);
    squares[start_y][start_x] = 1;
    queue[tail++] = start_y * SIDE + start_x;
    while (head < tail) {
        const int at = queue[head++], x = at % SIDE, y = at / SIDE;
        if (maze[y][x] == 'E')
            return squares[y][x];
        for (int way = 0; way < 4; way++) {
            const int next_x = x + dx[way], next_y = y + dy[way];
            if (is_open(next_x, next_y) && !squares[next_y][next_x]) {
                squares[next_y][next_x] = squares[y][x] + 1;
                queue[tail++] = next_y * SIDE + next_x;
            }
        }
    }
    return -1;
}

int main(void) {
    int cases = 0;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && scanf("%d %d", &width, &height) == 2) {
        for (int y = 0; y < height && scanf("%s", maze[y]) == 1; y++) {
            const char *start = strchr(maze[y], 'S');
            if (start) {
                start_x = (int)(start - maze[y]);
                start_y = y;
            }
        }
        printf("%d %d %d\n", follow(3), follow(1), shortest());
    }
    return 0;
}
