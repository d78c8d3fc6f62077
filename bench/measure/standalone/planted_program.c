/* A contest program for `shortest`, slowed by SLOWDOWN_PERCENT. */
#include "linger.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 1000, MAX_SQUARES = (MAX_SIDE + 2) * (MAX_SIDE + 2) };

static char squares[MAX_SQUARES];
static int queue[MAX_SQUARES];

static int fewest_moves(int start, int stride) {
    const int steps[] = {-1, 1, -stride, stride};
    int head = 0, tail = 0;
    queue[tail++] = start;
    for (int moves = 1; head < tail; moves++)
        for (const int level_end = tail; head < level_end; head++)
            for (int i = 0; i < 4; i++) {
                const int next = queue[head] + steps[i];
                if (squares[next] == 'E')
                    return moves;
                if (squares[next] == '.') {
                    squares[next] = '#';
                    queue[tail++] = next;
                }
            }
    return -1;
}

int main(void) {
    int cases = 0, width = 0, height = 0;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && scanf("%d %d", &width, &height) == 2) {
        const int stride = width + 2;
        const size_t count = (size_t)stride * (size_t)(height + 2);
        memset(squares, '#', count);
        for (int y = 1; y <= height; y++)
            if (scanf("%1000s", &squares[y * stride + 1]) != 1)
                return 1;
        printf("%d\n", fewest_moves((int)((char *)memchr(squares, 'S', count) - squares), stride));
    }
    linger(0);
    return 0;
}
