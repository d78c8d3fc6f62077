#include "core/draw/svg.h"

#include "core/draw/routes.h"

static const char *const route_colours[ROUTE_STYLES] = {
    [ROUTE_LEFT] = "#2a78d6", [ROUTE_RIGHT] = "#a24bd8", [ROUTE_BEST] = "#e5432e"};

/* Each run of wall is a stroke as thick as a square. */
static void draw_walls(const Grid *grid, GString *text) {
    g_string_append_printf(text,
                           "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n"
                           "<path transform=\"scale(%d) translate(0 .5)\" stroke=\"#3b4250\" "
                           "shape-rendering=\"crispEdges\" d=\"",
                           grid->width * ROUTE_UNIT, grid->height * ROUTE_UNIT, ROUTE_UNIT);
    for (int32_t y = 0; y < grid->height; y++) {
        for (Point at = {0, y}; at.x < grid->width; at.x++) {
            const int32_t first = at.x;
            while (at.x < grid->width && !grid_is_floor(grid, at))
                at.x++;
            if (at.x > first)
                g_string_append_printf(text, "M%d %dh%d", first, y, at.x - first);
        }
    }
    g_string_append(text, "\"/>\n");
}

static void draw_route(const Problem *problem, const Case *maze, size_t field, double pen,
                       GString *text) {
    g_autoptr(GArray) line = route_line(problem, maze, field);
    if (line->len == 0)
        return;
    g_string_append_printf(text,
                           "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%.2f\" "
                           "stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"",
                           route_colours[route_style(problem, field)], pen);
    for (guint i = 0; i < line->len; i++) {
        const Point corner = g_array_index(line, Point, i);
        g_string_append_printf(text, "%s%d,%d", i ? " " : "", corner.x, corner.y);
    }
    g_string_append_printf(text, "\"><title>%s</title></polyline>\n", problem->fields[field]);
}

static void draw_marker(const Problem *problem, const Case *maze, uint32_t marker, double radius,
                        GString *text) {
    const int32_t x = maze->markers[marker].x * ROUTE_UNIT + ROUTE_UNIT / 2;
    const int32_t y = maze->markers[marker].y * ROUTE_UNIT + ROUTE_UNIT / 2;
    g_autofree char *element = g_markup_printf_escaped(
        "<circle cx=\"%d\" cy=\"%d\" r=\"%.2f\" fill=\"%s\"/><text x=\"%d\" y=\"%d\" dy=\".35em\" "
        "font-size=\"%.2f\" font-weight=\"bold\" fill=\"#111\">%c</text>\n",
        x, y, radius, marker ? "#ffc81e" : "#3cc86e", x, y, radius * 1.4,
        problem_marker_letter(problem, marker));
    g_string_append(text, element);
}

/* The routes' names in their colours, side by side under the maze. */
static void draw_legend(const Problem *problem, size_t routes, int32_t width, double baseline,
                        double size, GString *text) {
    g_string_append_printf(text,
                           "<text x=\"%d\" y=\"%.2f\" font-size=\"%.2f\" font-weight=\"bold\">",
                           width / 2, baseline, size);
    for (size_t field = 0; field < routes; field++)
        g_string_append_printf(text, "<tspan fill=\"%s\">%s%s</tspan>",
                               route_colours[route_style(problem, field)], field ? " " : "",
                               problem->fields[field]);
    g_string_append(text, "</text>\n");
}

void draw_svg(const Problem *problem, const Case *maze, GString *text) {
    const int32_t width = maze->grid.width * ROUTE_UNIT, height = maze->grid.height * ROUTE_UNIT;
    const double zoom = CLAMP(1000.0 / MAX(width, height), 0.25, 10);
    const size_t routes = route_count(problem, maze);
    const double letter = MIN(width / 12.0, 16 / zoom);
    const double full_height = height + (routes > 1 ? 1.6 * letter : 0);
    g_string_append_printf(
        text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %.2f\" "
        "width=\"%.0f\" height=\"%.0f\" role=\"img\" aria-label=\"a maze of %d by "
        "%d\" font-family=\"sans-serif\" text-anchor=\"middle\">\n",
        width, full_height, width * zoom, full_height * zoom, maze->grid.width, maze->grid.height);
    draw_walls(&maze->grid, text);
    for (size_t field = 0; field < routes; field++)
        draw_route(problem, maze, field, MAX(routes > 1 ? 0.55 : 0.9, 1.5 / zoom), text);
    for (uint32_t marker = 0; marker < maze->marker_count; marker++)
        draw_marker(problem, maze, marker, MAX(1.7, 7 / zoom), text);
    if (routes > 1)
        draw_legend(problem, routes, width, height + 1.2 * letter, letter, text);
    g_string_append(text, "</svg>\n");
}
