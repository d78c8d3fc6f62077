/*
 * The yardstick for `shortest`: what a good contestant would write. One read, a padded byte for
 * each square, an array for a queue, and an exit as soon as a goal is seen. It trusts its input.
 * Usage: plain_bfs FILE
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static long search(char *squares, int *queue, int start, int pitch) {
    const int steps[4] = {-1, -pitch, 1, pitch};
    int head = 0, tail = 0;
    queue[tail++] = start;
    squares[start] = '#';
    for (long moves = 1; head < tail; moves++)
        for (const int level_end = tail; head < level_end; head++) {
            const int at = queue[head];
#pragma GCC unroll 4
            for (int way = 0; way < 4; way++) {
                const int next = at + steps[way];
                if (squares[next] == '#')
                    continue;
                if (squares[next] == 'E')
                    return moves;
                squares[next] = '#';
                queue[tail++] = next;
            }
        }
    return -1;
}

static void *take(void *old, size_t bytes) {
    free(old);
    void *memory = malloc(bytes);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

int main(int count, char **arguments) {
    struct stat input;
    if (count != 2 || !freopen(arguments[1], "r", stdin) || stat(arguments[1], &input) != 0)
        return EXIT_FAILURE;
    char *text = take(NULL, (size_t)input.st_size + 1), *next = text;
    text[fread(text, 1, (size_t)input.st_size, stdin)] = '\0';

    char *squares = NULL;
    int *queue = NULL;
    size_t capacity = 0;
    for (long cases = strtol(next, &next, 10); cases > 0; cases--) {
        const size_t width = strtoul(next, &next, 10), height = strtoul(next, &next, 10);
        const size_t pitch = width + 2, size = pitch * (height + 2);
        if (!squares || size > capacity) {
            capacity = size;
            squares = take(squares, size);
            queue = take(queue, size * sizeof *queue);
        }
        memset(squares, '#', size);
        for (size_t y = 1; y <= height; y++, next += width + 1)
            memcpy(squares + y * pitch + 1, next + 1, width);
        const char *start = memchr(squares, 'S', size);
        printf("%ld\n", search(squares, queue, (int)(start - squares), (int)pitch));
    }
    free(queue);
    free(squares);
    free(text);
    return EXIT_SUCCESS;
}
