/*
 * The peer that gen is timed against: a recursive backtracker as it is usually written, on a grid
 * of characters with a stack of cells. Usage: plain_backtracker SIDE COUNT, with SIDE odd.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int x, y;
} Cell;

static void carve(char *rows, int side, Cell *stack) {
    static const Cell steps[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    const long stride = side + 1;
    int depth = 0;
    stack[depth++] = (Cell){1, 1};
    rows[stride + 1] = '.';
    while (depth > 0) {
        const Cell at = stack[depth - 1];
        Cell choices[4];
        int count = 0;
        for (int i = 0; i < 4; i++) {
            const int x = at.x + 2 * steps[i].x, y = at.y + 2 * steps[i].y;
            if (x > 0 && y > 0 && x < side && y < side && rows[y * stride + x] == '#')
                choices[count++] = steps[i];
        }
        if (count == 0) {
            depth--;
            continue;
        }
        const Cell step = choices[rand() % count];
        const Cell next = {at.x + 2 * step.x, at.y + 2 * step.y};
        rows[(at.y + step.y) * stride + at.x + step.x] = '.';
        rows[next.y * stride + next.x] = '.';
        stack[depth++] = next;
    }
}

int main(int argc, char **argv) {
    const int side = argc == 3 ? atoi(argv[1]) : 0;
    if (side < 5 || side % 2 == 0) {
        fputs("usage: plain_backtracker SIDE COUNT, with SIDE odd and at least 5\n", stderr);
        return 2;
    }
    const int count = atoi(argv[2]);
    const size_t stride = (size_t)side + 1, bytes = stride * (size_t)side;
    char *rows = malloc(bytes);
    Cell *stack = malloc(bytes / 4 * sizeof *stack);
    if (!rows || !stack)
        return 3;
    printf("%d\n", count);
    for (int i = 0; i < count; i++) {
        memset(rows, '#', bytes);
        for (size_t end = stride - 1; end < bytes; end += stride)
            rows[end] = '\n';
        carve(rows, side, stack);
        rows[stride + 1] = 'S';
        rows[bytes - stride - 3] = 'E';
        printf("%d %d\n", side, side);
        fwrite(rows, 1, bytes, stdout);
    }
    free(stack);
    free(rows);
    return 0;
}
