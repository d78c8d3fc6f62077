/* A maze drawn in text: posts of o or +, walls of --- and |, a dot for a wall not yet explored. */
#include "core/base/console.h"
#include "core/formats/lines.h"
#include "core/formats/micromouse/cells.h"

#include <string.h>

typedef struct {
    const Source *source;
    Grid grid;
    Lines lines;
    size_t indent;
    Point start; /* x is 0 until there is one */
    GArray *goals;
    uint32_t unexplored_line;
} Reader;

static bool is_post(char character) {
    return character == 'o' || character == 'O' || character == '+';
}

static bool recognize(const char *head, size_t length) {
    Lines lines = lines_open(head, length);
    Slice line;
    if (!lines_next(&lines, &line))
        return false;
    line = slice_trim(line);
    return line.length >= 5 && is_post(line.start[0]) &&
           (memcmp(line.start + 1, "--", 2) == 0 || memcmp(line.start + 1, "   ", 3) == 0);
}

/* Up to three characters of the line without the blanks around them; past its end it is blank. */
static Slice part_at(const Reader *reader, Slice line, int32_t x) {
    const size_t column = MIN(reader->indent + (size_t)(x * 2 - x % 2), line.length);
    return slice_trim((Slice){line.start + column, MIN(x % 2 ? 3U : 1U, line.length - column)});
}

static bool read_cell(Reader *reader, Slice part, Point at, GError **error) {
    grid_set(&reader->grid, at, true);
    if (slice_is(part, "G")) {
        g_array_append_val(reader->goals, at);
    } else if (part.length) {
        if (reader->start.x)
            return fail_at(error, reader->source, reader->lines.number, "there is a second S");
        reader->start = at;
    }
    return true;
}

static bool read_part(Reader *reader, Slice part, Point at, GError **error) {
    const bool across = at.x % 2, down = at.y % 2;
    const char *expected = across ? down ? "S, G or blanks" : "--- or blanks"
                           : down ? "| or a blank"
                                  : "a post, o or +";
    if (across && down) {
        if (!part.length || slice_is(part, "S") || slice_is(part, "G"))
            return read_cell(reader, part, at, error);
    } else if (!across && !down) {
        if (part.length && is_post(*part.start))
            return true;
    } else if (slice_is(part, ".")) {
        reader->unexplored_line =
            reader->unexplored_line ? reader->unexplored_line : reader->lines.number;
        return true;
    } else if (!part.length || slice_is(part, across ? "---" : "|")) {
        grid_set(&reader->grid, at, !part.length && !grid_on_edge(&reader->grid, at));
        return true;
    }
    return fail_at(error, reader->source, reader->lines.number,
                   "expected %s in column %zu, but found '%.*s'", expected,
                   reader->indent + (size_t)(at.x * 2 - across + 1), SLICE_SHOWN(part));
}

static bool read_line(Reader *reader, Slice line, int32_t y, GError **error) {
    const size_t full = reader->indent + (size_t)reader->grid.width * 2 - 1;
    const size_t indent = line.length - slice_trim(line).length;
    if (line.length > full || indent < reader->indent)
        return fail_at(error, reader->source, reader->lines.number,
                       "the line sticks out past the first one");
    for (Point at = {0, y}; at.x < reader->grid.width; at.x++)
        if (!read_part(reader, part_at(reader, line, at.x), at, error))
            return false;
    return true;
}

/* Makes the grid, from the first line's length and the number of lines. */
static bool measure(Reader *reader, Batch *batch, GError **error) {
    const Source *source = reader->source;
    Lines lines = reader->lines;
    Slice line = {0};
    lines_next(&lines, &line);
    const size_t length = slice_trim(line).length;
    reader->indent = line.length - length;
    if (length % 4 != 1)
        return fail_at(error, source, lines.number,
                       "a row of N cells has 4N+1 characters, but this one has %zu", length);
    int64_t count = 1;
    uint32_t last = lines.number;
    for (; lines_next(&lines, &line); last = lines.number)
        if (count++ % 2 == 0 && line.length != reader->indent + length)
            return fail_at(error, source, lines.number,
                           "expected a line of posts as long as the first, %zu characters", length);
    if (count % 2 == 0 || count < 3)
        return fail_at(error, source, last, "the maze ends without its bottom line of posts");
    return cells_new_grid(source, (int64_t)length / 4, count / 2, batch, &reader->grid, error);
}

static bool parse(const Source *source, Batch *batch, GError **error) {
    g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(Point));
    Reader reader = {source, .lines = lines_open(source->bytes, source->length), .goals = goals};
    if (!measure(&reader, batch, error))
        return false;
    Slice line;
    for (int32_t y = 0; lines_next(&reader.lines, &line); y++)
        if (!read_line(&reader, line, y, error))
            return false;
    if (reader.unexplored_line)
        console_warn("%s:%u: walls marked with a dot, as unexplored, count as walls", source->path,
                     reader.unexplored_line);
    return cells_add_case(source, reader.grid, reader.start.x ? &reader.start : NULL, goals, batch,
                          error);
}

const Format mouse_text_format = {recognize, parse, "shortest", .lacks_markers = false};
