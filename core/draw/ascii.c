#include "core/draw/ascii.h"

#include "core/draw/routes.h"

static char *character_at(char *rows, const Grid *grid, Point at) {
    return &rows[grid_index(grid, at) + (size_t)at.y];
}

void draw_ascii(const Problem *problem, const Case *maze, size_t field, GString *text) {
    static const char *const arrows[] = {"\\^/", "<+>", "/v\\"};
    const Grid *grid = &maze->grid;
    const Layout *layout = &problem->layout;
    const size_t first = text->len;
    for (int32_t y = 0; y < grid->height; y++) {
        for (Point at = {0, y}; at.x < grid->width; at.x++)
            g_string_append_c(text, grid_is_floor(grid, at) ? layout->floor : layout->wall);
        g_string_append_c(text, '\n');
    }

    char *rows = text->str + first;
    g_autoptr(GArray) squares = route_squares(problem, maze, field);
    for (guint i = 1; i < squares->len; i++) {
        const Point from = g_array_index(squares, Point, i - 1);
        const Point to = g_array_index(squares, Point, i);
        const char arrow = arrows[to.y - from.y + 1][to.x - from.x + 1];
        char *shown = character_at(rows, grid, from);
        *shown = (char)(*shown == layout->floor || *shown == arrow ? arrow : '+');
    }
    if (squares->len)
        *character_at(rows, grid, g_array_index(squares, Point, squares->len - 1)) = '*';
    for (uint32_t i = 0; i < maze->marker_count; i++)
        *character_at(rows, grid, maze->markers[i]) = problem_marker_letter(problem, i);
}
