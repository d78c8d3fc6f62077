/* .maz: a byte a cell, column by column from the bottom left, with walls N=1 E=2 S=4 W=8. */
#include "core/formats/micromouse/cells.h"

#include <math.h>

static bool recognize(const char *head, size_t length) {
    bool is_blank_text = true;
    for (size_t i = 0; i < MIN(length, 256); i++) {
        if ((uint8_t)head[i] > 15)
            return false;
        is_blank_text &= head[i] == '\t' || head[i] == '\n' || head[i] == '\r';
    }
    /* The first cell is a corner. */
    return !is_blank_text && (head[0] & 12) == 12;
}

static bool parse(const Source *source, Batch *batch, GError **error) {
    const size_t side = (size_t)llround(sqrt((double)source->length));
    if (side * side != source->length)
        return fail_at(error, source, 0,
                       "a binary maze has a byte for each of NxN cells, but this one has %zu bytes",
                       source->length);
    if (!source_check_size(source, 0, (int64_t)(2 * side + 1), (int64_t)(2 * side + 1), error))
        return false;
    g_autofree Cell *cells = memory_take(source->length * sizeof(Cell));
    for (size_t i = 0; i < source->length; i++) {
        const uint8_t byte = (uint8_t)source->bytes[i];
        if (byte > 15)
            return fail_at(error, source, 0, "byte %zu is %u, but a cell's walls are 0 to 15", i,
                           byte);
        cells[i] = (Cell){.x = (int32_t)(i / side),
                          .y = (int32_t)(i % side),
                          .walls = (uint8_t)((byte << NORTH | byte >> 3) & 15)};
    }
    return cells_add_listed(source, cells, source->length, batch, error);
}

const Format mouse_binary_format = {recognize, parse, "shortest", .lacks_markers = false};
