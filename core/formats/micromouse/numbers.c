/* .num: a line a cell, "x y N E S W", with 1 for a wall. */
#include "core/formats/lines.h"
#include "core/formats/micromouse/cells.h"

static bool read_cell(Slice line, Cell *cell) {
    static const Heading sides[] = {NORTH, EAST, SOUTH, WEST};
    if (!slice_to_whole(slice_take_first(&line), &cell->x) ||
        !slice_to_whole(slice_take_first(&line), &cell->y))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        int32_t wall = 0;
        if (!slice_to_whole(slice_take_first(&line), &wall) || wall > 1)
            return false;
        cell->walls |= (uint8_t)(wall << sides[i]);
    }
    return line.length == 0;
}

static bool recognize(const char *head, size_t length) {
    Lines lines = lines_open(head, length);
    Slice line;
    return lines_next(&lines, &line) && read_cell(line, &(Cell){0});
}

static bool parse(const Source *source, Batch *batch, GError **error) {
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    Lines lines = lines_open(source->bytes, source->length);
    for (Slice line; lines_next(&lines, &line);) {
        Cell cell = {.line = lines.number};
        if (!read_cell(line, &cell))
            return fail_at(error, source, lines.number,
                           "expected 'x y N E S W', with 0 or 1 for each wall");
        g_array_append_val(cells, cell);
    }
    return cells_add_listed(source, &g_array_index(cells, Cell, 0), cells->len, batch, error);
}

const Format mouse_number_format = {recognize, parse, "shortest", .lacks_markers = false};
