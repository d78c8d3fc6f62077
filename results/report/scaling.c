/* A chart for each family: time against squares, both on logarithmic axes. */
#include "results/report/chart.h"
#include "results/report/speed.h"

#include <math.h>

static void add_chart(const Speed *speed, Panels *panels) {
    Page *page = speed->page;
    const Statement *row = &panels->row;
    const char *family = page_name(page, row, "family");
    const char *machine = speed_with_machine(speed, row, "");
    g_autoptr(Chart) chart = chart_new(page);
    unsigned last_solver = G_MAXUINT;
    do {
        const unsigned solver = speed_solver(speed, row);
        if (solver != last_solver)
            chart_start_line(chart, page_name(page, row, "solver"), speed_colour(solver));
        last_solver = solver;
        const double x = log(row_real(row, "width") * row_real(row, "height"));
        chart_add_point(chart,
                        (ChartPoint){x, row_real(row, "ns_per_maze"), row_real(row, "ns_low"),
                                     row_real(row, "ns_high"), .label = speed_size(speed, row)});
        chart_add_tick(chart, x, speed_size(speed, row));
    } while (panels_next_row(panels));
    chart_draw(chart, family, machine);
}

void speed_add_scaling(const Speed *speed) {
    Panels panels = panels_open(speed, "scaling");
    page_add(speed->page,
             "<h3>Cost against size</h3>\n<p class=\"note\">%s</p>\n<div class=\"charts\">\n",
             panels.has_row ? "Time per maze against its squares. Both axes are logarithmic."
                            : "This needs timings at two sizes or more.");
    while (panels_remain(&panels))
        add_chart(speed, &panels);
    page_add(speed->page, "</div>\n");
    panels_close(&panels, speed);
}
