/* A flood fill with a fault: it never goes up, since the rows above are "already done". */
#include <stdio.h>

static char rows[52][53];

static void fill(int y, int x) {
    if (rows[y][x] != '.')
        return;
    rows[y][x] = '#';
    fill(y, x - 1);
    fill(y, x + 1);
    fill(y + 1, x);
}

int main(void) {
    int height = 0, width = 0, rooms = 0;
    if (scanf("%d %d", &height, &width) != 2)
        return 1;
    for (int y = 1; y <= height; y++)
        if (scanf("%50s", &rows[y][1]) != 1)
            return 1;
    for (int y = 1; y <= height; y++) {
        for (int x = 1; x <= width; x++) {
            rooms += rows[y][x] == '.';
            fill(y, x);
        }
    }
    printf("%d\n", rooms);
    return 0;
}
