#include "core/formats/text.h"

#include <stdlib.h>
#include <string.h>

static bool parse_case(const Problem *problem, const char *name, char **lines, uint32_t *line,
                       Batch *batch, GError **error) {
    const Layout *layout = &problem->layout;
    const uint32_t first_line = *line + 1, letters = (uint32_t)strlen(layout->markers);
    char *rest = lines[(*line)++];
    const int64_t first = strtoll(rest, &rest, 10);
    const int64_t second = layout->header == HEADER_SIDE ? first : strtoll(rest, &rest, 10);
    const int64_t width = layout->header == HEADER_HEIGHT_WIDTH ? second : first;
    const int64_t height = layout->header == HEADER_HEIGHT_WIDTH ? first : second;
    if (first > GRID_MAX_SIDE || second > GRID_MAX_SIDE || !grid_size_is_allowed(width, height))
        return fail_input(error, "%s:%u: bad size line", name, *line);
    Grid grid = batch_new_grid(batch, (int32_t)width, (int32_t)height);
    memset(grid.rows, 0, grid_row_bytes(&grid));
    g_autoptr(GArray) markers = g_array_new(false, true, sizeof(Point));
    g_array_set_size(markers, letters);
    uint64_t seen = 0;
    for (Point at = {0, 0}; at.y < height; at.y++) {
        const char *row = lines[(*line)++];
        if (!row || (int64_t)strlen(row) != width)
            return fail_input(error, "%s:%u: a row of the wrong length", name, *line);
        for (at.x = 0; at.x < width; at.x++) {
            grid_set(&grid, at, row[at.x] != layout->wall);
            if (row[at.x] == layout->wall || row[at.x] == layout->floor)
                continue;
            const char *letter = strchr(layout->markers, row[at.x]);
            if (!letter)
                return fail_input(error, "%s:%u: an unknown character", name, *line);
            const ptrdiff_t marker = letter - layout->markers;
            if (!(seen >> marker & 1))
                g_array_index(markers, Point, marker) = at;
            else if (layout->goals_repeat && !letter[1])
                g_array_append_val(markers, at);
            else
                return fail_input(error, "%s:%u: a second %c", name, *line, *letter);
            seen |= UINT64_C(1) << marker;
        }
    }
    if ((uint32_t)__builtin_popcountll(seen) != letters)
        return fail_input(error, "%s:%u: a marker is missing", name, first_line);
    batch_add(batch, grid, (void *)markers->data, markers->len)->origin.line = first_line;
    return true;
}

bool text_parse(const Problem *problem, const char *name, const char *bytes, size_t length,
                Batch *batch, GError **error) {
    g_autofree char *text = g_strndup(bytes, length);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint32_t line = problem->layout.counted && lines[0];
    for (int64_t left = line ? strtoll(lines[0], NULL, 10) : 1; left > 0; left--) {
        if (!lines[line])
            return fail_input(error, "%s:%u: a case is missing", name, line);
        if (!parse_case(problem, name, lines, &line, batch, error))
            return false;
    }
    return true;
}
