/* Counts rooms the slow, sure way: squares take their neighbours' lowest label until none changes.
 */
#include <stdbool.h>
#include <stdio.h>

static char rows[52][53];
static int labels[52][52];

static bool lower_label(int y, int x, int other) {
    const bool is_lower = other > 0 && other < labels[y][x];
    if (is_lower)
        labels[y][x] = other;
    return is_lower;
}

int main(void) {
    int height = 0, width = 0;
    if (scanf("%d %d", &height, &width) != 2)
        return 1;
    for (int y = 1; y <= height; y++) {
        if (scanf("%50s", &rows[y][1]) != 1)
            return 1;
        for (int x = 1; x <= width; x++)
            labels[y][x] = rows[y][x] == '.' ? y * 52 + x : 0;
    }

    for (bool changed = true; changed;) {
        changed = false;
        for (int y = 1; y <= height; y++) {
            for (int x = 1; x <= width; x++) {
                changed |= lower_label(y, x, labels[y - 1][x]);
                changed |= lower_label(y, x, labels[y + 1][x]);
                changed |= lower_label(y, x, labels[y][x - 1]);
                changed |= lower_label(y, x, labels[y][x + 1]);
            }
        }
    }

    int rooms = 0;
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++)
            rooms += labels[y][x] == y * 52 + x;
    printf("%d\n", rooms);
    return 0;
}
