#include "core/formats/text.h"

#include "core/base/bytes.h"

#include <string.h>

/* Writes up to 7 bytes past the row's end. */
static void print_row(const Layout *layout, const uint64_t *row, size_t width, char *at) {
    const uint64_t walls = (uint8_t)layout->wall * EVERY_BYTE;
    const uint64_t change = (uint8_t)(layout->wall ^ layout->floor);
    for (size_t x = 0; x < width; x += 8) {
        const uint64_t floors = bytes_from_bits((uint8_t)(row[x / 64] >> x % 64));
        const uint64_t letters = GUINT64_TO_LE(walls ^ floors * change);
        memcpy(at + x, &letters, sizeof letters);
    }
    at[width] = '\n';
}

/* Far quicker than printf, which would cost more than a small maze's rows. */
static void print_number(uint64_t number, char ending, GString *text) {
    char digits[24];
    char *first = digits + sizeof digits;
    *--first = ending;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    g_string_append_len(text, first, digits + sizeof digits - first);
}

static void print_size(Header header, const Grid *grid, GString *text) {
    const bool height_first = header == HEADER_HEIGHT_WIDTH;
    if (header != HEADER_SIDE)
        print_number((uint64_t)(height_first ? grid->height : grid->width), ' ', text);
    print_number((uint64_t)(height_first ? grid->width : grid->height), '\n', text);
}

void text_print_case(const Problem *problem, const Case *maze, GString *text) {
    const Grid *grid = &maze->grid;
    print_size(problem->layout.header, grid, text);
    const size_t start = text->len, width = (size_t)grid->width;
    const size_t end = start + (width + 1) * (size_t)grid->height;
    char *rows = g_string_set_size(text, end + sizeof(uint64_t))->str + start;
    for (int32_t y = 0; y < grid->height; y++)
        print_row(&problem->layout, grid_row(grid, y), width, rows + (size_t)y * (width + 1));
    /* Backwards, so that the start shows where a goal shares its square. */
    for (uint32_t i = maze->marker_count; i-- > 0;) {
        const Point at = maze->markers[i];
        rows[(size_t)at.y * (width + 1) + (size_t)at.x] = problem_marker_letter(problem, i);
    }
    g_string_truncate(text, end);
}

void text_print(const Problem *problem, const Case *cases, size_t count, GString *text) {
    if (problem->layout.counted)
        print_number(count, '\n', text);
    for (size_t i = 0; i < count; i++)
        text_print_case(problem, &cases[i], text);
}
